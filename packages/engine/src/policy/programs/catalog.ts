import { words, type Family, type Program } from '../rule.ts';
import { files } from './files.ts';
import { shells } from './shells.ts';
import { text } from './text.ts';

export const FAMILIES: Record<string, Family> = { files, shells, text };

/** The rules for a program's name. macOS runs `RM` as `rm`, and `python3.12` and `mkfs.ext4` go by their stems. */
export function findProgram(name: string): Program | undefined {
  const lower = name.toLowerCase();
  const stem = /^(?:mkfs|fsck|newfs|python|pip|perl|ruby|php)(?=[\d._])/.exec(lower)?.[0] ?? lower;
  if (stem === '') return undefined;
  for (const { programs } of Object.values(FAMILIES)) {
    const found = programs.find(({ names }) => names.includes(stem) && words(names).includes(stem));
    if (found) return found;
  }
  return undefined;
}
