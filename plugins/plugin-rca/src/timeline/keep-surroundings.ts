import type { Host } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { changeIncident } from '../store/change-incident.ts';
import { readEvidence } from '../store/evidence-file.ts';
import type { Entry, Meta, NewEvidence } from '../store/records.ts';
import { utcTime } from '../times.ts';
import { newEntries } from './entries.ts';
import { keptEntries, lookAround } from './surroundings.ts';

/** Makes evidence of what timeline sources know, so that a report can cite it and it outlasts their retention. */
export async function keepSurroundings(host: Host, meta: Meta): Promise<void> {
  const { loose } = await lookAround(host, meta, readEvidence(host, meta));
  if (loose.length === 0) return;
  try {
    await changeIncident(host, meta.id, async (change) => {
      const entries = newEntries(loose, keptEntries(readEvidence(host, meta)));
      if (entries.length === 0) return;
      await change.append(evidenceOf(entries));
      // Writing up an old incident must not make it the one that the next note goes to.
      await change.touch(change.meta.updated_at);
    });
  } catch (error) {
    host.log.warn(`Commands, alerts and changes have no evidence id yet. ${(error as Error).message}`);
  }
}

function evidenceOf(entries: Entry[]): NewEvidence {
  const kinds = [...new Set(entries.map(({ kind }) => kind))];
  const counts = kinds.map((kind) => count(entries.filter((entry) => entry.kind === kind).length, kind));
  const lines = entries.map(({ at, kind, title, detail, metrics }) => {
    const measured = Object.entries(metrics ?? {}).map(([name, value]) => `${name} ${value}`);
    const details = [detail, ...measured].filter(Boolean).join(', ');
    return `${utcTime(at)} ${kind}: ${title}${details && ` (${details})`}`;
  });
  const title = `around the incident: ${counts.join(', ')}`;
  return { kind: 'timeline', title, source: 'aic rca', body: lines.join('\n'), entries };
}
