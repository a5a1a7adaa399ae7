import { existsSync } from 'node:fs';
import type { Host, PurgeItem, PurgeScope } from '@aic/plugin-sdk';
import { readSnapshots, storeFile } from './store/read.ts';
import { timeOf, type Snapshot } from './store/record.ts';
import { removeSnapshots } from './store/write.ts';

export function findPurgeable(scope: PurgeScope, host: Host): PurgeItem[] {
  if (scope.kind !== 'all' && scope.kind !== 'older-than') return [];
  const isDoomed = (snapshot: Snapshot): boolean => scope.kind === 'all' || timeOf(snapshot) < scope.before.getTime();
  const count = readSnapshots(host).filter(isDoomed).length;
  // A file of nothing but torn lines still holds data.
  if (scope.kind === 'all' ? !existsSync(storeFile(host)) : count === 0) return [];
  return [{ description: `${count} snapshot${count === 1 ? '' : 's'}`, remove: () => removeSnapshots(host, isDoomed) }];
}
