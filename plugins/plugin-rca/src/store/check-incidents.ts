import { chmodSync, statSync } from 'node:fs';
import type { DoctorResult, Host } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { readHypotheses } from './hypotheses-file.ts';
import { folderOf, incidentIds, incidentsFolder } from './layout.ts';
import { requireMeta } from './meta-file.ts';
import { reveal } from './protection.ts';

export function checkIncidents(host: Host): DoctorResult {
  const ids = incidentIds(host);
  const faults = ids.flatMap((id) => faultOf(host, id) ?? []);
  if (faults.length > 0) {
    return {
      status: 'warn',
      detail: `${faults.length} of ${count(ids.length, 'incident')} cannot be read. ${faults[0] ?? ''}`,
      remedy: 'Mend or restore what is named, or remove the incident with `aic purge --incident ID`.',
    };
  }
  const exposed = ids.map((id) => folderOf(host, id)).filter((folder) => (statSync(folder).mode & 0o077) !== 0);
  if (exposed.length === 0) {
    return { status: 'pass', detail: `${count(ids.length, 'incident')} in ${incidentsFolder(host)}.` };
  }
  return {
    status: 'warn',
    detail: `Other users have access to ${count(exposed.length, 'incident')} in ${incidentsFolder(host)}.`,
    remedy: 'Run `aic doctor --fix`.',
    fix() {
      for (const folder of exposed) chmodSync(folder, 0o700);
      return `Made ${count(exposed.length, 'incident')} private.`;
    },
  };
}

function faultOf(host: Host, id: string): string | undefined {
  try {
    const meta = requireMeta(host, id);
    readHypotheses(host, reveal(host, meta, meta));
    return undefined;
  } catch (error) {
    return `${id}: ${(error as Error).message}`;
  }
}
