import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Context } from '../config/context.ts';
import { ownKubectlFiles } from '../policy/own-kubectl.ts';
import { SYSTEM_PATH } from '../policy/system-path.ts';
import type { Stage } from '../policy/verdict.ts';

/** Only what was approved to run unconfined is looked for on the user's PATH, where a project can put a folder. */
export function programOfStage(
  { env, paths }: Context,
  { command: [word = ''], cwd, unconfined }: Pick<Stage, 'command' | 'cwd' | 'unconfined'>,
): string | undefined {
  const found = findProgram(word, [unconfined ? env.PATH : '', ...SYSTEM_PATH].join(':'), cwd);
  return found ?? (word === 'kubectl' ? findOwnKubectl(paths.home) : undefined);
}

/** Under sudo, HOME may still be that of a user whose files root has no reason to trust. */
export function findOwnKubectl(home: string): string | undefined {
  return ownKubectlFiles(home).find((file) => {
    if (!passes(file, constants.X_OK)) return false;
    const found = statSync(file);
    return found.isFile() && [0, process.getuid?.()].includes(found.uid) && (found.mode & constants.S_IWOTH) === 0;
  });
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
