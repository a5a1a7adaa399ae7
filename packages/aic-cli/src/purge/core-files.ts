import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Paths } from '@aic/engine/config/paths';
import { existingRuntimeFolders } from '@aic/engine/store/runtime-folder';
import type { DataOwner, PurgeItem, PurgeScope } from '@aic/plugin-sdk';

/** The files with users' text in them that aic itself keeps, each of which stands alone. */
export function coreFiles(paths: Paths): DataOwner {
  const terminals = existingRuntimeFolders(paths).map((folder) => join(folder, 'terminals'));
  return {
    id: 'core-files',
    find: (scope) => [
      ...filesIn(scope, 'bundle', [join(paths.data, 'bundles')]),
      ...filesIn(scope, 'cached answer', [join(paths.cache, 'answers')]),
      ...filesIn(scope, 'remembered failure', terminals),
      ...filesIn(scope, 'daily log', [paths.state], /^aicd\.[\d-]+\.log$/),
    ],
  };
}

function filesIn(scope: PurgeScope, noun: string, folders: readonly string[], names = /./): PurgeItem[] {
  if (scope.kind !== 'all' && scope.kind !== 'older-than') return [];
  const files = folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).flatMap((name) => (names.test(name) ? join(folder, name) : [])))
    .filter((file) => {
      const stats = lstatSync(file, { throwIfNoEntry: false });
      return stats?.isFile() && (scope.kind === 'all' || stats.mtime < scope.before);
    });
  if (files.length === 0) return [];
  const description = `${files.length} ${noun}${files.length === 1 ? '' : 's'}`;
  return [{ description, remove: () => files.forEach((file) => rmSync(file, { force: true })) }];
}
