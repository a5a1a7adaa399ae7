import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin, realPath } from './real-path.ts';

/** The root of the git repository around `cwd`, else `cwd` itself, with links resolved. */
export function findWorkspace(cwd: string): string {
  const start = realPath(cwd);
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === '/') return start;
  }
}

/** A workspace that is home, or holds it as `/` does, is never made writable. */
export function isWritableWorkspace(workspace: string, home: string): boolean {
  return !isWithin(realPath(home), workspace);
}
