import { mkdirSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Host } from '@aic/plugin-sdk';
import { Change, notSaved } from '../store/change-incident.ts';
import { folderOf, incidentsFolder } from '../store/layout.ts';
import { protect } from '../store/protection.ts';
import type { Meta } from '../store/records.ts';
import { removeIncident } from '../store/remove-incident.ts';
import { utcTime } from '../times.ts';
import { required } from '../words.ts';

const MAX_SLUG = 48;
const MASKED = /\[REDACTED:[^\]]*\]|\b[a-z][a-z\d_]*_[0-9a-f]{12}\b/g;

interface NewIncident extends Partial<
  Pick<Meta, 'symptom' | 'host' | 'severity' | 'confidential' | 'started_at' | 'fault_key'>
> {
  title: string;
  source: string;
}

export async function startIncident(host: Host, { source, ...given }: NewIncident): Promise<Meta> {
  const title = required(given.title, 'title', 'aic rca start "API is slow"');
  const symptom = given.symptom?.trim() || null;
  const now = new Date().toISOString();
  // The folder's name is not sealed, so it must not give the title away.
  const slug = slugOf(given.confidential ? '' : await host.redact(title));
  let id: string | undefined;
  try {
    id = reserveId(host, `${utcTime(now).replace(/[-:]/g, '').replace(' ', '-')}-${slug}`);
    const meta: Meta = {
      ...{ id, title, status: 'open', symptom, cwd: host.cwd, created_at: now, updated_at: now, evidence_count: 0 },
      ...{ severity: given.severity ?? null, mitigated_at: null, closed_at: null, host: otherHost(given.host) },
      ...{ confidential: given.confidential || undefined, started_at: given.started_at, fault_key: given.fault_key },
    };
    // No lock is needed: until it has its meta.json, nobody else sees the incident.
    const change = new Change(host, await protect(host, meta, meta));
    const body = symptom === null ? title : `${title}\nSymptom: ${symptom}`;
    await change.append({ kind: 'lifecycle', title: 'incident opened', source, body, tags: ['opened'] });
    return await change.save();
  } catch (error) {
    if (id !== undefined) await removeIncident(host, id).catch(() => undefined);
    throw notSaved(error, incidentsFolder(host));
  }
}

function otherHost(name = ''): string | undefined {
  return ['', 'localhost', hostname().toLowerCase()].includes(name.trim().toLowerCase()) ? undefined : name.trim();
}

export function slugOf(redactedTitle: string): string {
  const letters = redactedTitle.replace(MASKED, ' ').normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = letters.match(/[a-z\d]+/g) ?? ['incident'];
  return words.join('-').slice(0, MAX_SLUG).replace(/-$/, '');
}

/** Of several processes that make one folder, only one succeeds. */
function reserveId(host: Host, wanted: string): string {
  mkdirSync(incidentsFolder(host), { recursive: true, mode: 0o700 });
  for (let collisions = 0; ; collisions++) {
    const id = collisions === 0 ? wanted : `${wanted}-${collisions}`;
    try {
      mkdirSync(folderOf(host, id), { mode: 0o700 });
      return id;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
