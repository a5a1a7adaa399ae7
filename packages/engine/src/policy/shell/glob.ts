import { lstatSync, readdirSync } from 'node:fs';
import { absolutePath } from '../real-path.ts';
import type { Scope } from '../scope.ts';
import { hasWildcard, wildcard } from '../wildcard.ts';

const MAX_MATCHES = 5000;

export function unescape(pattern: string): string {
  return pattern.replace(/\\(.)/gs, '$1');
}

/** The paths that a pattern matches, sorted, as bash finds them. Undefined if that takes too much looking. */
export function expandGlob(pattern: string, scope: Scope): string[] | undefined {
  const parts = pattern.split('/');
  let paths = [''];
  for (const [index, part] of parts.entries()) {
    const separator = index < parts.length - 1 ? '/' : '';
    if (!hasWildcard(part)) {
      paths = paths.map((path) => path + unescape(part) + separator);
      continue;
    }
    const matches = wildcard(part);
    const seesHidden = unescape(part).startsWith('.');
    const found: string[] = [];
    for (const path of paths) {
      const names = namesIn(absolutePath(path, scope.cwd));
      scope.globBudget -= names.length + 1;
      if (scope.globBudget < 0) return undefined;
      for (const name of names)
        if ((seesHidden || !name.startsWith('.')) && matches(name)) found.push(path + name + separator);
    }
    paths = found;
  }
  const existing = paths.filter((path) => exists(absolutePath(path, scope.cwd)));
  return existing.length > MAX_MATCHES ? undefined : existing.sort();
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}
