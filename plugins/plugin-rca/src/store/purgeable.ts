import { lstatSync } from 'node:fs';
import type { Host, PurgeItem, PurgeScope } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { resolveId, storedIncidents } from './catalog.ts';
import { folderOf, incidentIds } from './layout.ts';
import { removeIncident } from './remove-incident.ts';

export function purgeable(scope: PurgeScope, host: Host): PurgeItem[] {
  if (scope.kind === 'chat') return [];
  if (scope.kind === 'incident') {
    const id = resolveId(host, scope.id);
    return [{ description: `incident ${id}`, remove: () => removeIncident(host, id) }];
  }
  const readable = new Map(storedIncidents(host).map((meta) => [meta.id, meta]));
  const updated = (id: string): Date => new Date(readable.get(id)?.updated_at ?? lstatSync(folderOf(host, id)).mtime);
  const ids = incidentIds(host).filter((id) => scope.kind === 'all' || updated(id) < scope.before);
  if (ids.length === 0) return [];
  const unclosed = ids.filter((id) => readable.get(id)?.status !== 'closed').length;
  return [
    {
      description: `${count(ids.length, 'incident')}${unclosed > 0 ? ` (${unclosed} not closed)` : ''}`,
      async remove() {
        for (const id of ids) await removeIncident(host, id);
      },
    },
  ];
}
