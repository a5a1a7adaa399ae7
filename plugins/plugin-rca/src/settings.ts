import { AicError, type Host } from '@aic/plugin-sdk';
import { isRecord } from './store/records.ts';

export const DEFAULTS = { lookback: '1h', recurrence_window: '30m' };

/** A duration of `[rca]`, in milliseconds. */
export function durationSetting(host: Host, key: keyof typeof DEFAULTS): number {
  const table = host.config('rca');
  const value = (isRecord(table) ? table[key] : undefined) ?? DEFAULTS[key];
  try {
    return host.parseDuration(typeof value === 'string' ? value : JSON.stringify(value));
  } catch (cause) {
    throw new AicError('config.invalid', `rca.${key} in config.toml is not a duration.`, {
      hint: `Write it like "${DEFAULTS[key]}".`,
      exitCode: 2,
      cause,
    });
  }
}
