import { basename, dirname, join } from 'node:path';
import type { Failure, Machine } from '@aic/plugin-sdk';

const MAX_FOLDERS = 200;
const VERSION = /-v?\d+(?:\.\d+)+(?:-SNAPSHOT)?(?=\.[a-z])/;
const NOT_THE_USERS = /^(?:\.|node_modules$|venv$|target$|vendor$|__pycache__$)/;

/** Existing paths that `path` could be a slip of, in any of its parts, or that add an ending or a version to it. */
export function nearPaths({ machine, nearest }: Pick<Failure, 'machine' | 'nearest'>, path: string): string[] {
  let prefixes = [''];
  for (const [index, part] of path.split('/').entries()) {
    prefixes = prefixes.slice(0, 4).flatMap((prefix) => {
      const folder = index === 0 ? '' : `${prefix}/`;
      if (part === '' || machine.stat(folder + part)) return [folder + part];
      const names = machine.list(folder || '.');
      const longer = names.filter(
        (name) => name.startsWith(part) && /^(?:\.\w{1,4}){1,2}$/.test(name.slice(part.length)),
      );
      const completed = longer.filter((name) => !/\.(?:\d+|bak|old|orig|swp|tmp|lock|dist|in)$/.test(name));
      const versioned = names.filter((name) => name.replace(VERSION, '') === part);
      if (versioned.length > 0) return versioned.map((name) => folder + name);
      return (completed.length > 0 ? completed : nearest(part, names)).map((name) => folder + name);
    });
  }
  return prefixes.filter((near) => near !== path && machine.stat(near));
}

/** Where `path` is if it starts from the folder above, or from one of the first three levels below. */
export function pathsElsewhere(machine: Machine, path: string): string[] {
  if (path.startsWith('/') || machine.cwd === '/') return [];
  const below = foldersBelow(machine).map((folder) => join(folder, path));
  // The folder above a project is nobody's in particular.
  const above = machine.stat('.git') || /^\/(?:tmp|home)?$/.test(dirname(machine.cwd)) ? [] : [join('..', path)];
  return [...below, ...above].filter((other) => basename(other) === basename(path) && machine.stat(other));
}

/** The folders just below the working folder that hold one of `names`. */
export function subfoldersWith(machine: Machine, ...names: string[]): string[] {
  return foldersBelow(machine, 2).filter((folder) => names.some((name) => machine.stat(join(folder, name))));
}

function foldersBelow(machine: Machine, depth = 3): string[] {
  const found: string[] = [];
  let level = ['.'];
  for (let step = 0; step < depth && found.length < MAX_FOLDERS; step++) {
    level = level
      .flatMap((folder) =>
        machine
          .list(folder)
          .filter((name) => !NOT_THE_USERS.test(name))
          .map((name) => join(folder, name)),
      )
      .slice(0, 2 * MAX_FOLDERS)
      .filter((path) => machine.stat(path)?.kind === 'folder');
    found.push(...level);
  }
  return found;
}
