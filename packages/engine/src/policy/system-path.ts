import { basename, dirname } from 'node:path';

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

/** True of `ls` and `/bin/ls`, installed or not, and false of `./ls`. */
export function namesSystemProgram(word: string): boolean {
  return word === basename(word) || SYSTEM_PATH.includes(dirname(word));
}
