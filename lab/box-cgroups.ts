import { mkdirSync, readdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The machine has these under cgroup v1, beside a v2 hierarchy with no controller, which systemd makes do with. */
export const HIERARCHIES = ['memory', 'pids', 'cpu', 'blkio', 'unified'];

/** Whatever a scenario gets wrong, it cannot take more than this. */
const CEILINGS: Partial<Record<string, [file: string, value: string]>> = {
  memory: ['memory.limit_in_bytes', '1G'],
  pids: ['pids.max', '2500'],
};

/** Where a box's groups go: below this process's own. */
export function cgroupFolders(name: string): string[] {
  const own = readFileSync('/proc/self/cgroup', 'utf8');
  return HIERARCHIES.map((hierarchy) => {
    const path = new RegExp(`^\\d+:${hierarchy === 'unified' ? '' : hierarchy}:(.*)$`, 'm').exec(own)?.[1];
    if (path === undefined) throw new Error(`The lab needs cgroup v1, with a hierarchy of its own for ${hierarchy}.`);
    return join('/sys/fs/cgroup', hierarchy, path, name);
  });
}

export function makeCgroups(folders: readonly string[]): void {
  for (const [index, folder] of folders.entries()) {
    mkdirSync(folder);
    const ceiling = CEILINGS[HIERARCHIES[index] ?? ''];
    if (ceiling) writeFileSync(join(folder, ceiling[0]), ceiling[1]);
  }
}

/** Throws while a process is still in it. */
export function removeCgroup(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) removeCgroup(join(folder, entry.name));
  rmdirSync(folder);
}
