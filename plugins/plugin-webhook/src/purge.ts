import { existsSync } from 'node:fs';
import type { Host, PurgeItem, PurgeScope } from '@aic/plugin-sdk';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { logFiles, readEvents } from './events/read-log.ts';
import { removeEvents } from './events/write-log.ts';
import { compactJournal, waitingJobs } from './queue/journal.ts';

export function findPurgeable(scope: PurgeScope, host: Host): PurgeItem[] {
  if (scope.kind !== 'all' && scope.kind !== 'older-than') return [];
  const isDoomed = (time: string): boolean => scope.kind === 'all' || Date.parse(time) < scope.before.getTime();
  const events = readEvents(host).filter(({ ts }) => isDoomed(ts)).length;
  const jobs = waitingJobs(host).filter(({ received_at }) => isDoomed(received_at)).length;

  const items: PurgeItem[] = [];
  // A file of nothing but torn lines still holds data.
  if (events > 0 || (scope.kind === 'all' && existsSync(logFiles(host).current))) {
    const remove = (): Promise<void> => removeEvents(host, ({ ts }) => isDoomed(ts));
    items.push({ description: count(events, 'webhook event'), remove });
  }
  if (jobs > 0) {
    const remove = (): Promise<void> => compactJournal(host, ({ received_at }) => !isDoomed(received_at));
    items.push({ description: count(jobs, 'waiting alert'), remove });
  }
  return items;
}
