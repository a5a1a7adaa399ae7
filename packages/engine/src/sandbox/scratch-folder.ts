import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Context } from '../config/context.ts';
import { systemReason } from '../config/system-error.ts';

/** A private TMPDIR for one command. With nothing writable there is none, and the command runs without. */
export function makeScratchFolder({ env }: Context): string | undefined {
  for (const parent of [env.TMPDIR, '/tmp', env.XDG_RUNTIME_DIR, '/dev/shm']) {
    try {
      if (parent && isAbsolute(parent)) return mkdtempSync(join(realpathSync.native(parent), 'aic-scratch-'));
    } catch {
      continue;
    }
  }
  return undefined;
}

export function removeScratchFolder({ debug }: Context, folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    debug(`${folder} was left behind: ${systemReason(error)}`);
  }
}
