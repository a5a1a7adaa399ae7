import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Context } from '../config/context.ts';
import { SYSTEM_PATH } from '../policy/system-path.ts';
import type { Stage } from '../policy/verdict.ts';

/** Only what was approved to run unconfined is looked for on the user's PATH, where a project can put a folder. */
export function programOfStage(
  { env }: Context,
  { command: [word = ''], cwd, unconfined }: Pick<Stage, 'command' | 'cwd' | 'unconfined'>,
): string | undefined {
  return findProgram(word, [unconfined ? env.PATH : '', ...SYSTEM_PATH].join(':'), cwd);
}

/** The file that a shell would run for `word`. One named by its path need only exist: running it says what is wrong. */
export function findProgram(word: string, searchPath: string | undefined, cwd: string): string | undefined {
  if (word.includes('/')) return [resolve(cwd, word)].find((file) => passes(file, constants.F_OK));
  return (searchPath ?? '')
    .split(':')
    .filter(Boolean)
    .map((folder) => resolve(cwd, folder, word))
    .find((file) => passes(file, constants.X_OK) && statSync(file).isFile());
}

function passes(file: string, mode: number): boolean {
  try {
    accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}
