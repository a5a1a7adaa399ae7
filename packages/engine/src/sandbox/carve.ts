import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { isWithin } from '../policy/real-path.ts';

/**
 * Landlock only allows. To allow `root` but not `holes`, this walks the holes' ancestors and yields each sibling.
 * Paths are bytes, since a file's name need not be UTF-8.
 */
export function* carve(root: string, holes: readonly string[]): Generator<Buffer> {
  if (holes.some((hole) => isWithin(root, hole))) return;
  const inside = holes.filter((hole) => isWithin(hole, root));
  const ancestors = new Set<string>();
  for (const hole of inside) {
    for (let path = hole; path !== root; ancestors.add(path)) path = dirname(path);
  }
  if (ancestors.size === 0) yield Buffer.from(root);

  const withheld = new Set([...inside, ...ancestors]);
  for (const folder of ancestors) {
    if (inside.some((hole) => isWithin(folder, hole))) continue;
    const prefix = Buffer.from(folder === '/' ? folder : `${folder}/`);
    for (const name of namesIn(folder)) {
      const path = Buffer.concat([prefix, name]);
      if (!withheld.has(path.toString())) yield path;
    }
  }
}

function namesIn(folder: string): Buffer[] {
  try {
    return readdirSync(folder, 'buffer');
  } catch {
    // What cannot be listed gets no rule, and so stays denied.
    return [];
  }
}
