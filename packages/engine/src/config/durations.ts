import { AicError } from '@aic/plugin-sdk';

const UNIT_SECONDS: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };
const DURATION = /^(\d{1,9})([smhd]?)$/;
const CLOCK_TIME = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;
/** RFC 3339, or with no zone a local time, as aic's own tables print it. */
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/i;

/** Milliseconds in `30`, `30s`, `10m`, `2h` or `7d`. */
export function parseDuration(text: string): number {
  const [, count, unit = ''] = DURATION.exec(text.trim()) ?? [];
  if (count === undefined) {
    throw new AicError('usage.duration', `"${text}" is not a duration.`, {
      hint: 'Write it as 30, 30s, 10m, 2h or 7d.',
      exitCode: 2,
    });
  }
  return Number(count) * (UNIT_SECONDS[unit] ?? 1) * 1000;
}

/** An RFC 3339 time, a local date and time, the most recent local `HH:MM[:SS]`, or a duration ago. */
export function parseTime(typed: string, now = new Date()): Date {
  const text = typed.trim();
  if (DURATION.test(text)) return new Date(now.getTime() - parseDuration(text));

  const clock = CLOCK_TIME.exec(text);
  if (clock) {
    const time = new Date(now);
    time.setHours(Number(clock[1]), Number(clock[2]), Number(clock[3] ?? 0), 0);
    if (time > now) time.setDate(time.getDate() - 1);
    return time;
  }

  const day = DATE_AND_TIME.exec(text)?.[1];
  const time = new Date(text);
  // Date takes 30 February for 2 March.
  if (day && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day)) return time;
  throw new AicError('usage.time', `"${typed}" is not a time.`, {
    hint: 'Write it as 2026-03-01T09:15:00Z, as 09:15 (local time), or as a duration ago such as 10m.',
    exitCode: 2,
  });
}
