import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import type { Context } from '@aic/engine/config/context';
import { CURRENT } from '@aic/engine/config/lasting-path';
import { systemReason } from '@aic/engine/config/system-error';
import { withFileLock } from '@aic/engine/store/file-lock';
import { AicError } from '@aic/plugin-sdk';

const PROGRAMS = ['aic', 'aic-session', 'aicd'];
const START_PATIENCE_MS = 60_000;
/** `VERSION-COMMIT`. Nothing else in the folder is ever removed. */
const VERSION_FOLDER = /^\d+\.\d+\.\d+-.+/;

/**
 * Makes current what `unpack` puts into a staging folder, once its programs are seen to start. One rename switches
 * all of them, so whenever this is stopped, either the old version works or the new one does.
 */
export async function installRelease(
  context: Context,
  versions: string,
  unpack: (staging: string) => Promise<string>,
): Promise<void> {
  checkWritable(versions);
  await withFileLock(join(versions, 'update.lock'), async () => {
    const staging = join(versions, 'staging');
    const clearStaging = (): void => rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
    // An update that was killed has left its own.
    clearStaging();
    mkdirSync(staging);
    try {
      const unpacked = await unpack(staging);
      await Promise.all(PROGRAMS.map((program) => checkStarts(context, unpacked, program)));
      const previous = basename(readlinkSync(join(versions, CURRENT)));
      const name = freeName(versions, basename(unpacked));
      renameSync(unpacked, join(versions, name));
      symlinkSync(name, join(staging, 'next'));
      renameSync(join(staging, 'next'), join(versions, CURRENT));
      // Shells and chats that are open still load files from the previous one.
      removeAllBut(versions, [name, previous, basename(context.paths.install)]);
    } finally {
      clearStaging();
    }
  });
}

function checkWritable(versions: string): void {
  try {
    accessSync(versions, constants.W_OK);
  } catch (error) {
    throw new AicError('update.not-writable', `${versions} cannot be written: ${systemReason(error)}.`, {
      hint: 'Run it as the owner of that folder, as with `sudo aic update`.',
    });
  }
}

async function checkStarts({ env }: Context, folder: string, program: string): Promise<void> {
  try {
    await promisify(execFile)(join(folder, 'bin', program), ['--version'], { env, timeout: START_PATIENCE_MS });
  } catch (error) {
    const reason = (error as { stderr?: string }).stderr?.trim() || systemReason(error);
    throw new AicError('update.does-not-start', `The new ${program} does not start on this machine: ${reason}`, {
      hint: 'Nothing was changed. Choose another release with --to.',
    });
  }
}

/** A version that is installed again must not replace the files of one that runs. */
function freeName(versions: string, wanted: string): string {
  let name = wanted;
  for (let copy = 2; existsSync(join(versions, name)); copy++) name = `${wanted}.${copy}`;
  return name;
}

function removeAllBut(versions: string, kept: string[]): void {
  const unused = readdirSync(versions).filter((name) => VERSION_FOLDER.test(name) && !kept.includes(name));
  for (const name of unused) rmSync(join(versions, name), { recursive: true, force: true });
}
