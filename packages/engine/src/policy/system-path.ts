import { accessSync, constants, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The user's PATH is not used: a project can put a folder of its own on it. */
export const SYSTEM_PATH: readonly string[] = [
  '/usr/local/sbin',
  '/usr/local/bin',
  '/usr/sbin',
  '/usr/bin',
  '/sbin',
  '/bin',
  '/opt/homebrew/bin',
  '/opt/homebrew/sbin',
  '/snap/bin',
  '/run/current-system/sw/bin',
];

/** The file that a program's name stands for, if it is installed. A path counts only if it is in a system folder. */
export function findSystemProgram(word: string): string | undefined {
  if (!namesSystemProgram(word)) return undefined;
  return (word.includes('/') ? [word] : SYSTEM_PATH.map((folder) => join(folder, word))).find(isExecutable);
}

/** True of `ls` and `/bin/ls`, installed or not, and false of `./ls`. */
export function namesSystemProgram(word: string): boolean {
  return word === basename(word) || SYSTEM_PATH.includes(dirname(word));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
