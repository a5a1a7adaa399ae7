import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { isWithin } from '../policy/real-path.ts';

/**
 * Landlock only allows. To allow `root` but not `holes`, this walks the holes' ancestors and returns each sibling.
 * With `latin1`, each character of a result is one byte, so that a name which is not UTF-8 comes through whole.
 */
export function carve(root: string, holes: readonly string[], encoding: 'utf8' | 'latin1'): string[] {
  if (holes.some((hole) => isWithin(root, hole))) return [];
  const encode = (path: string): string => Buffer.from(path).toString(encoding);
  const inside = holes.filter((hole) => isWithin(hole, root));
  if (inside.length === 0) return [encode(root)];

  const ancestors = new Set(inside.flatMap((hole) => foldersBetween(root, hole)));
  const withheld = new Set([...inside, ...ancestors].map(encode));
  const isHole = new Set(inside);
  return [...ancestors]
    .filter((folder) => ![folder, ...foldersBetween(root, folder)].some((path) => isHole.has(path)))
    .flatMap((folder) => {
      const prefix = folder === '/' ? folder : `${encode(folder)}/`;
      return namesIn(folder, encoding).map((name) => prefix + name);
    })
    .filter((path) => !withheld.has(path));
}

/** The folders above `path`, up to and including `root`. */
export function foldersBetween(root: string, path: string): string[] {
  return path === root ? [] : [dirname(path), ...foldersBetween(root, dirname(path))];
}

function namesIn(folder: string, encoding: 'utf8' | 'latin1'): string[] {
  try {
    return readdirSync(folder, encoding);
  } catch {
    // What cannot be listed gets no rule, and so stays denied.
    return [];
  }
}
