import type { Stats } from 'node:fs';
import { posix } from 'node:path';
import type { FileSurvey, FileUse, FolderUse } from '@aic/plugin-sdk';
import { isWithin } from '../../policy/real-path.ts';
import { walkFiles, type WalkBounds } from './walk-files.ts';

const KEPT = 10;
/** A folder stands for its parent when it holds this much of the parent's entries. */
const MOST = 0.6;

/**
 * The largest and the last modified files below `folder`, and its heaviest and most crowded folders.
 * `likely` are other folders of the same file system, or ones deep in it, that get an early turn.
 */
export function surveyFiles(root: string, folder: string, bounds: WalkBounds, likely: string[] = []): FileSurvey {
  const largest: FileUse[] = [];
  const recent: FileUse[] = [];
  const folders = new Map<string, FolderUse>();
  const seen = new Set<number>();

  const complete = walkFiles(root, [...likely, folder], bounds, ({ path, folder: parent, stats }) => {
    // Hard links, and folders reached twice, take their space once.
    if (seen.has(stats.ino)) return;
    seen.add(stats.ino);
    const file = toFileUse(path, stats);
    const use = folders.get(parent) ?? { path: parent, files: 0, bytes: 0 };
    folders.set(parent, { path: parent, files: use.files + 1, bytes: use.bytes + file.bytes });
    if (!stats.isFile() || file.bytes === 0) return;
    keepBest(largest, file, ({ bytes }) => bytes);
    keepBest(recent, file, ({ modified_secs_ago, bytes }) => -modified_secs_ago - 1 / bytes);
  });

  const uses = [...folders.values()];
  const heaviest = uses.toSorted((a, b) => b.bytes - a.bytes)[0];
  return { root: folder, largest, recent, heaviest, crowded: mostCrowded(folder, uses), complete };
}

export function toFileUse(path: string, { blocks, mtimeMs }: Stats): FileUse {
  return { path, bytes: blocks * 512, modified_secs_ago: Math.max(0, Math.floor((Date.now() - mtimeMs) / 1000)) };
}

function keepBest(best: FileUse[], file: FileUse, score: (file: FileUse) => number): void {
  const last = best[KEPT - 1];
  if (last && score(file) <= score(last)) return;
  best.push(file);
  best.sort((a, b) => score(b) - score(a)).splice(KEPT);
}

/** Goes by totals, since a cache often spreads its files over hundreds of small folders. */
function mostCrowded(top: string, uses: readonly FolderUse[]): FolderUse | undefined {
  const totals = new Map<string, FolderUse>();
  for (const use of uses.filter(({ path }) => isWithin(path, top))) {
    for (let path = use.path; ; path = posix.dirname(path)) {
      const { files = 0, bytes = 0 } = totals.get(path) ?? {};
      totals.set(path, { path, files: files + use.files, bytes: bytes + use.bytes });
      if (path === top) break;
    }
  }
  let crowded = totals.get(top);
  for (const use of [...totals.values()].sort((a, b) => b.files - a.files)) {
    if (!crowded || use.path === top || posix.dirname(use.path) !== crowded.path) continue;
    if (crowded.path === top ? use.files > 1 && use.files >= crowded.files / 4 : use.files >= crowded.files * MOST)
      crowded = use;
  }
  return crowded;
}
