import { lstatSync, opendirSync, type Dirent, type Stats } from 'node:fs';
import type { Mount } from '../procfs/mounts.ts';
import { attempt, below } from '../procfs/read.ts';

/** A folder is read in turns of this many entries, so that a huge one cannot use up the whole bound. */
const ENTRIES_PER_TURN = 2000;
const MAX_PAUSED_FOLDERS = 16;

export interface WalkBounds {
  /** The walk enters none of these: they hold other space, and may hang. */
  mounts: readonly Mount[];
  maxMs: number;
  maxDepth?: number;
}

export interface WalkedEntry {
  path: string;
  folder: string;
  stats: Stats;
}

interface Turn {
  folder: string;
  depth: number;
  entries?: Generator<Dirent>;
}

/** Visits what is below the folders, breadth first, following no link. Returns whether it saw everything. */
export function walkFiles(
  root: string,
  folders: readonly string[],
  { mounts, maxMs, maxDepth = Infinity }: WalkBounds,
  visit: (entry: WalkedEntry) => void,
): boolean {
  const deadline = performance.now() + maxMs;
  const mountPoints = new Set(mounts.map(({ point }) => point));
  const turns = folders.map((folder): Turn => ({ folder, depth: 1 }));
  const paused = new Set<Generator<Dirent>>();
  const closed: string[] = [];

  function* entriesOf(folder: string): Generator<Dirent> {
    const listing = attempt(() => opendirSync(below(root, folder), { bufferSize: 256 }));
    if (!listing) closed.push(folder);
    try {
      for (let entry; (entry = attempt(() => listing?.readSync()));) yield entry;
    } finally {
      listing?.closeSync();
    }
  }

  for (const { folder, depth, entries = entriesOf(folder) } of turns) {
    paused.add(entries);
    for (let count = 1; performance.now() < deadline; count++) {
      const next = entries.next();
      if (next.done) {
        paused.delete(entries);
        break;
      }
      const path = `${folder === '/' ? '' : folder}/${next.value.name}`;
      const stats = mountPoints.has(path) ? undefined : attempt(() => lstatSync(below(root, path)));
      if (stats) visit({ path, folder, stats });
      if (stats?.isDirectory() && depth < maxDepth && !folders.includes(path))
        turns.push({ folder: path, depth: depth + 1 });
      if (count >= ENTRIES_PER_TURN && paused.size <= MAX_PAUSED_FOLDERS) {
        turns.push({ folder, depth, entries });
        break;
      }
    }
    if (performance.now() >= deadline) break;
  }
  for (const entries of paused) entries.return(undefined);
  return closed.length === 0 && performance.now() < deadline;
}
