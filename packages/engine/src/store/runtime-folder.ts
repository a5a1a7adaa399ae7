import { chmodSync, lstatSync, type Stats } from 'node:fs';
import { AicError } from '@aic/plugin-sdk';
import type { Paths } from '../config/paths.ts';
import { makePrivateFolder } from './private-files.ts';

/** The runtime folder, made if need be. It may be in `/tmp`, where anyone could have made it first. */
export function ensureRuntimeFolder({ runtime }: Paths): string {
  makePrivateFolder(runtime);
  const stats = lstatSync(runtime);
  if (!isOwnFolder(stats)) {
    throw new AicError(
      'store.foreign-runtime',
      `${runtime} belongs to another user or is a link, so aic will not use it.`,
      {
        hint: 'Remove it, or point XDG_RUNTIME_DIR at a folder of your own.',
      },
    );
  }
  if ((stats.mode & 0o077) !== 0) chmodSync(runtime, 0o700);
  return runtime;
}

/** The runtime folders that exist and are this user's, for finding what another process has put there. */
export function existingRuntimeFolders({ runtimeCandidates }: Paths): string[] {
  return runtimeCandidates.filter((folder) => {
    try {
      return isOwnFolder(lstatSync(folder));
    } catch {
      return false;
    }
  });
}

function isOwnFolder(stats: Stats): boolean {
  return stats.isDirectory() && stats.uid === process.getuid?.();
}
