import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';

const MAX_LINKS = 40;

/**
 * Where an absolute path leads. Unlike `realpath`, it answers for a path or a link's target that does not exist yet.
 * Do not normalise the path first: after a link, `..` is the parent of the target.
 */
export function realPath(path: string): string {
  const pending = path.split('/').reverse();
  let reached = '/';
  let links = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === '' || name === '.') continue;
    const next = name === '..' ? dirname(reached) : join(reached, name);
    const target = links < MAX_LINKS ? linkTarget(next) : undefined;
    if (target === undefined) {
      reached = next;
    } else {
      links += 1;
      if (target.startsWith('/')) reached = '/';
      pending.push(...target.split('/').reverse());
    }
  }
  return reached;
}

export function absolutePath(path: string, cwd: string): string {
  return path.startsWith('/') ? path : `${cwd}/${path}`;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '/' || path === folder || path.startsWith(`${folder}/`);
}

function linkTarget(path: string): string | undefined {
  try {
    // Asking first spares an exception for each ordinary folder.
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}
