import type { Host, TimelineEntry, TimeRange } from '@aic/plugin-sdk';
import { lookOf } from './compare/compare-snapshots.ts';
import { chartedMounts, metricsOf } from './metrics.ts';
import { readSnapshots } from './store/read.ts';
import { summaryOf, timeOf, type Snapshot } from './store/record.ts';

/** They are ranked, and a system upgrade makes hundreds. */
const MAX_CHANGES_EACH = 15;

/** Each snapshot in the range, with the alert that caused it and with what differed from the one before. */
export async function timelineEntries({ from, to }: TimeRange, host: Host): Promise<TimelineEntry[]> {
  const snapshots = readSnapshots(host, from).filter((snapshot) => timeOf(snapshot) <= to.getTime());
  const mounts = chartedMounts(snapshots);
  const entries: TimelineEntry[] = [];
  for (const [index, snapshot] of snapshots.entries()) {
    if (timeOf(snapshot) < from.getTime()) continue;
    const { captured_at: at, kind, memo, alert, facts } = snapshot;
    entries.push(...(await changesBetween(host, snapshots[index - 1], snapshot)));
    if (alert) entries.push({ at, kind: 'alert', title: `${alert.to}: ${alert.message}`, data: { ...alert } });
    entries.push({
      at,
      kind: 'snapshot',
      title: `${kind} snapshot${memo && !alert ? `: ${memo}` : ''}`,
      metrics: metricsOf(snapshot, mounts),
      facts,
      data: summaryOf(snapshot),
    });
  }
  return entries;
}

async function changesBetween(host: Host, earlier: Snapshot | undefined, later: Snapshot): Promise<TimelineEntry[]> {
  const [then, now] = [earlier && lookOf(earlier), lookOf(later)];
  if (!then || !now) return [];
  const { changes } = await host.compare(then, now);
  return changes.slice(0, MAX_CHANGES_EACH).map(({ topics, ...change }) => ({
    at: now.at,
    kind: 'change',
    title: `${change.kind} ${change.subject}: ${change.detail}`,
    topics,
    data: { ...change, since: then.at },
  }));
}
