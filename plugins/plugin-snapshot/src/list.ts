import type { Host } from '@aic/plugin-sdk';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { localTime } from './local-time.ts';
import { readSnapshots } from './store/read.ts';
import { summaryOf, type Summary } from './store/record.ts';

export const DEFAULT_LIMIT = 10;

export interface SnapshotList {
  schema_version: 1;
  total: number;
  count: number;
  /** Newest first. */
  snapshots: Summary[];
}

export function listSnapshots(host: Host, limit = DEFAULT_LIMIT): SnapshotList {
  const all = readSnapshots(host).reverse();
  const snapshots = all.slice(0, limit).map((snapshot) => presentSummary(host, summaryOf(snapshot)));
  return { schema_version: 1, total: all.length, count: snapshots.length, snapshots };
}

export function presentSummary(host: Host, summary: Summary): Summary {
  const shown = (text: string | null): string | null => text && host.forTerminal(text);
  return { ...summary, host: shown(summary.host), cwd: shown(summary.cwd), memo: shown(summary.memo) };
}

/** `howToTake` is the way to a first snapshot from where the reader is. */
export function renderList({ total, count, snapshots }: SnapshotList, howToTake: string): string {
  if (total === 0) return `There are no snapshots. ${howToTake} takes one.`;
  const rows = snapshots.map(({ captured_at, kind, sections, memo }) => [
    localTime(captured_at),
    kind,
    String(sections.length),
    memo ?? '',
  ]);
  const table = formatTable([['TIME', 'KIND', 'SECTIONS', 'MEMO'], ...rows]);
  return [...table, ...(count < total ? [`The newest ${count} of ${total}.`] : [])].join('\n');
}
