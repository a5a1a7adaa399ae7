import type { Host, TimeRange } from '@aic/plugin-sdk';
import { durationSetting } from '../settings.ts';
import type { Meta } from '../store/records.ts';

/** An incident that nobody closed does not go on collecting for ever. */
const ABANDONED_MS = 12 * 60 * 60 * 1000;

export function beginningOf({ started_at, created_at }: Meta): string {
  return started_at ?? created_at;
}

/** The time whose commands, alerts and changes belong to an incident. */
export async function incidentRange(host: Host, meta: Meta): Promise<TimeRange> {
  const from = Date.parse(beginningOf(meta)) - (await durationSetting(host, 'lookback'));
  const end = meta.status === 'closed' ? Date.parse(meta.closed_at ?? meta.updated_at) : undefined;
  const lastNews = Math.max(Date.parse(meta.updated_at), Date.parse(meta.fault_ended_at ?? meta.updated_at));
  return {
    from: new Date(Math.max(0, from)),
    to: new Date(end ?? Math.min(Date.now(), lastNews + ABANDONED_MS)),
  };
}
