import {
  closeSync,
  existsSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Paths } from '@aic/engine/config/paths';
import { errorCode } from '@aic/engine/config/system-error';
import { ensureRuntimeFolder, existingRuntimeFolders } from '@aic/engine/store/runtime-folder';
import { tryLock } from 'fs-native-extensions';

const PID_FILE = 'aicd.pid';

/**
 * Takes the kernel lock that makes this process the user's one daemon, and returns what gives it up; undefined if
 * another has it. Cron and a login use different runtime folders, so each of them is locked.
 */
export function tryDaemonLock(paths: Paths): (() => void) | undefined {
  const held: (() => void)[] = [];
  const release = (): void => held.forEach((unlock) => unlock());
  for (const folder of usableFolders(paths).sort()) {
    const unlock = tryPidFile(join(folder, PID_FILE));
    if (!unlock) {
      release();
      return undefined;
    }
    held.push(unlock);
  }
  return release;
}

/** The pid in a pid file that is locked. One that nobody holds is stale, whatever it says. */
export function lockHolder(paths: Paths): number | undefined {
  for (const folder of existingRuntimeFolders(paths)) {
    let descriptor: number;
    try {
      descriptor = openSync(join(folder, PID_FILE), 'r');
    } catch (error) {
      if (errorCode(error) === 'ENOENT') continue;
      throw error;
    }
    try {
      const pid = tryLock(descriptor, { shared: true }) ? 0 : parseInt(readFileSync(descriptor, 'utf8'), 10);
      if (pid > 0) return pid;
    } finally {
      closeSync(descriptor);
    }
  }
  return undefined;
}

function usableFolders(paths: Paths): string[] {
  ensureRuntimeFolder(paths);
  return paths.runtimeCandidates.filter((runtime) => {
    try {
      return existsSync(dirname(runtime)) && ensureRuntimeFolder({ ...paths, runtime });
    } catch {
      // No daemon of this user can be in a folder that this user cannot have.
      return false;
    }
  });
}

function tryPidFile(file: string): (() => void) | undefined {
  const descriptor = openSync(file, 'a+', 0o600);
  // A daemon removes the file as it leaves, and a lock on a removed file keeps nobody out.
  const isCurrent = (): boolean => statSync(file, { throwIfNoEntry: false })?.ino === fstatSync(descriptor).ino;
  if (!tryLock(descriptor) || !isCurrent()) {
    closeSync(descriptor);
    return undefined;
  }
  ftruncateSync(descriptor);
  writeSync(descriptor, `${process.pid}\n`);
  return () => {
    if (isCurrent()) rmSync(file);
    closeSync(descriptor);
  };
}
