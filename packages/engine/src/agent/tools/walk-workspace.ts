import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { WorkspaceFiles } from './workspace-files.ts';

const MAX_ENTRIES = 20_000;

export const WALK_CUT = `[aic] Only the first ${MAX_ENTRIES} entries were looked at. Give a narrower path.`;

/** What the model may see of a folder, by name. */
export async function visibleEntries(files: WorkspaceFiles, folder: string): Promise<Dirent[]> {
  return (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => !files.whyHidden(join(folder, entry.name), entry.isDirectory()))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The regular files at or below `start`, the shallowest first. It follows no link. */
export async function walkWorkspace(
  files: WorkspaceFiles,
  start: string,
  signal: AbortSignal,
): Promise<{ paths: string[]; complete: boolean }> {
  if (!(await stat(start)).isDirectory()) return { paths: [start], complete: true };
  const [folders, paths] = [[start], [] as string[]];
  for (const folder of folders) {
    signal.throwIfAborted();
    if (folders.length + paths.length > MAX_ENTRIES) return { paths, complete: false };
    // One folder that cannot be read must not cost the rest.
    for (const entry of await visibleEntries(files, folder).catch(() => [])) {
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (entry.isFile()) paths.push(join(folder, entry.name));
    }
  }
  return { paths, complete: true };
}
