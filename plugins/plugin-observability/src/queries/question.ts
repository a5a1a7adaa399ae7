import { AicError, type Host } from '@aic/plugin-sdk';
import type { Range } from './answer.ts';

const HOUR_MS = 3_600_000;
const POINTS = 120;

/** A query as a command, a slash command and a tool all take it. Times and durations are as they were typed. */
export interface Question {
  /** With `discover`, what to list. */
  query: string;
  backend?: string;
  discover?: boolean;
  since?: string;
  until?: string;
  step?: string;
  limit?: number;
  index?: string;
}

/** An hour, unless `since` is given. */
export function rangeOf(host: Host, { since, until }: Question): Range {
  const to = endOf(host, until);
  // A duration may reach back further than a date can.
  const from = since === undefined ? to - HOUR_MS : Math.max(0, host.parseTime(since).getTime() || 0);
  if (from < to) return { from, to };
  throw wrongUsage('The range starts at or after its end.', 'Give a start that has passed, such as 10m.');
}

export function endOf(host: Host, until: string | undefined): number {
  return until === undefined || until === 'now' ? Date.now() : host.parseTime(until).getTime() || 0;
}

export function stepSecsOf(host: Host, { step }: Question, { from, to }: Range): number {
  const secs =
    step === undefined ? Math.max(1, Math.round((to - from) / 1000 / POINTS)) : host.parseDuration(step) / 1000;
  if (secs > 0) return secs;
  throw wrongUsage('The step must be a second or more.', 'Give one such as 30s, or leave it out.');
}

export function lineLimitOf({ limit = 100 }: Question, most: number, server: string): number {
  if (limit <= most) return limit;
  throw wrongUsage(`${server} returns at most ${most} lines.`, 'Lower the limit, and narrow the query or the range.');
}

export function wrongUsage(message: string, hint: string): AicError {
  return new AicError('usage', message, { hint, exitCode: 2 });
}
