import type { Host } from '@aic/plugin-sdk';
import { readSettings } from './settings.ts';
import { readSnapshots, storeFolder } from './store/read.ts';
import { TIMER } from './timer.ts';

export interface RecorderStatus {
  schema_version: 1;
  store_dir: string;
  record_count: number;
  record_enabled: boolean;
  last_captured_at: string | null;
  timer: { installed: boolean; unit_path: string; interval_secs: number | null };
  auto_rca: boolean;
  /** `[aicd.monitor]` */
  monitor_enabled: boolean;
  retention: { keep: number; max_age_secs: number | null };
}

export async function recorderStatus(host: Host): Promise<RecorderStatus> {
  const { record, autoRca, keep, maxAgeMs } = await readSettings(host);
  const snapshots = readSnapshots(host);
  const { installed, file, intervalSecs } = await host.timers.status(TIMER);
  return {
    schema_version: 1,
    store_dir: storeFolder(host),
    record_count: snapshots.length,
    record_enabled: record,
    last_captured_at: snapshots.at(-1)?.captured_at ?? null,
    timer: { installed, unit_path: file, interval_secs: intervalSecs ?? null },
    auto_rca: autoRca,
    monitor_enabled: host.config('aicd.monitor.enabled') === true,
    retention: { keep, max_age_secs: Number.isFinite(maxAgeMs) ? maxAgeMs / 1000 : null },
  };
}
