import type { Host } from '@aic/plugin-sdk';
import { readSettings } from './settings.ts';
import { readSnapshots, storeFolder } from './store/read.ts';
import { TIMER } from './timer.ts';

const MISSED_RUNS = 3;
const FIRST_RUN_SECS = 60;

export interface RecorderStatus {
  schema_version: 1;
  store_dir: string;
  record_count: number;
  record_enabled: boolean;
  last_captured_at: string | null;
  timer: { installed: boolean; unit_path: string; interval_secs: number | null; overdue: boolean };
  auto_rca: boolean;
  /** `[aicd.monitor]` */
  monitor_enabled: boolean;
  retention: { keep: number; max_age_secs: number | null };
}

export async function recorderStatus(host: Host): Promise<RecorderStatus> {
  const { record, autoRca, keep, maxAgeMs } = await readSettings(host);
  const snapshots = readSnapshots(host);
  const { installed, file, intervalSecs, writtenAt } = await host.timers.status(TIMER);
  const last = snapshots.at(-1)?.captured_at ?? null;
  const overdue = intervalSecs !== undefined && isOverdue(intervalSecs, writtenAt?.getTime() ?? 0, last);
  return {
    schema_version: 1,
    store_dir: storeFolder(host),
    record_count: snapshots.length,
    record_enabled: record,
    last_captured_at: last,
    timer: { installed, unit_path: file, interval_secs: intervalSecs ?? null, overdue },
    auto_rca: autoRca,
    monitor_enabled: host.config('aicd.monitor.enabled') === true,
    retention: { keep, max_age_secs: Number.isFinite(maxAgeMs) ? maxAgeMs / 1000 : null },
  };
}

/** A timer runs as soon as it is loaded, so one that was only written shows within a minute. */
function isOverdue(intervalSecs: number, writtenMs: number, last: string | null): boolean {
  const lastMs = last === null ? 0 : Date.parse(last);
  const dueMs = lastMs < writtenMs ? writtenMs + FIRST_RUN_SECS * 1000 : lastMs + MISSED_RUNS * intervalSecs * 1000;
  return Date.now() > dueMs;
}
