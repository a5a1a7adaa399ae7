import { resolve } from 'node:path';
import { readStart } from './files.ts';

export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

/** The targets that are written out, here and in included files. Asking make would run the makefile's `$(shell …)`. */
export function makeTargets(cwd: string, makefile: string | undefined): string[] {
  const read = (name: string): string[] | undefined => readStart(resolve(cwd, name))?.split('\n');
  const lines = (makefile === undefined ? MAKEFILES : [makefile]).map(read).find(Boolean) ?? [];
  const included = lines.flatMap((line) => /^-?include (.+)/.exec(line)?.[1]?.trim().split(/\s+/) ?? []).slice(0, 20);
  const targets = [...lines, ...included.flatMap((name) => read(name) ?? [])]
    .flatMap((line) => /^([^\s:=#][^:=#]*):(?!:?=)/.exec(line)?.[1]?.trim().split(/\s+/) ?? [])
    .filter((name) => !/^\.|[%$()]/.test(name));
  return [...new Set(targets)];
}
