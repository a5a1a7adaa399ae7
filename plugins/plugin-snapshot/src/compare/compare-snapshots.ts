import type { Change, Comparison, Host, Look } from '@aic/plugin-sdk';
import { localTime } from '../local-time.ts';
import type { Snapshot } from '../store/record.ts';
import { chooseSnapshots, type Period } from './choose.ts';
import { compareText } from './compare-text.ts';

export interface SnapshotComparison {
  schema_version: 1;
  old_at: string;
  new_at: string;
  report: string;
  changes: Change[];
}

export async function compareSnapshots(host: Host, period: Period, signal: AbortSignal): Promise<SnapshotComparison> {
  const { earlier, later, caveat } = chooseSnapshots(host, period);
  const { at, comparison, isText } =
    later === 'now' ? await compareWithNow(host, earlier, signal) : await compareStored(host, earlier, later);
  const report = [
    `From ${localTime(earlier.captured_at)} (${earlier.kind}) to ${later === 'now' ? 'now' : `${localTime(at)} (${later.kind})`}`,
    ...(caveat ? [caveat] : []),
    ...(isText ? ['Compared as text, since a snapshot from the Rust tool has no typed facts.'] : []),
    '',
    comparison.report,
  ];
  return {
    schema_version: 1,
    old_at: earlier.captured_at,
    new_at: at,
    report: host.forTerminal(report.join('\n')),
    changes: comparison.changes.map((change) => ({
      ...change,
      subject: host.forTerminal(change.subject),
      detail: host.forTerminal(change.detail),
    })),
  };
}

export function lookOf({ captured_at, facts }: Snapshot): Look | undefined {
  return facts ? { at: captured_at, facts, redacted: true } : undefined;
}

interface Outcome {
  at: string;
  comparison: Comparison;
  isText: boolean;
}

async function compareStored(host: Host, earlier: Snapshot, later: Snapshot): Promise<Outcome> {
  const [then, now] = [lookOf(earlier), lookOf(later)];
  const comparison = then && now ? await host.compare(then, now) : compareText(earlier.body, later.body);
  return { at: later.captured_at, comparison, isText: !then || !now };
}

async function compareWithNow(host: Host, earlier: Snapshot, signal: AbortSignal): Promise<Outcome> {
  const [then, now] = [lookOf(earlier), await host.observe({ signal })];
  const comparison = then ? await host.compare(then, now) : compareText(earlier.body, await host.redact(now.evidence));
  return { at: now.at, comparison, isText: !then };
}
