import { sum } from '../diagnostics/tally.ts';
import type { Exhaustion, Trend } from './status.ts';

export interface Point {
  secs: number;
  percent: number;
}

/** A minute, at the usual interval. */
export const HISTORY_LENGTH = 31;

const TREND_SAMPLES = 3;
/** In steps. The longest that shows steady growth gives the calmest estimate, and the shortest the earliest. */
const WINDOWS = [30, 15, 6, 3];
const UNEVENNESS = 5;
const HORIZON_SECS = 3600;

/** Compares the latest samples with those before them. A move of less than `noise` points is none. */
export function trendOf(points: readonly Point[], noise: number): Trend {
  if (points.length < 2 * TREND_SAMPLES) return 'steady';
  const mean = (some: readonly Point[]): number => sum(some, ({ percent }) => percent) / some.length;
  const move = mean(points.slice(-TREND_SAMPLES)) - mean(points.slice(-3 * TREND_SAMPLES, -TREND_SAMPLES));
  if (Math.abs(move) < noise) return 'steady';
  return move > 0 ? 'rising' : 'falling';
}

export function exhaustionOf(points: readonly Point[], critPercent: number): Exhaustion | undefined {
  const rate = WINDOWS.map((steps) => steadyRate(points, steps)).find((each) => each !== undefined);
  const now = points.at(-1)?.percent;
  if (rate === undefined || now === undefined || now >= 100) return undefined;
  const until = now < critPercent ? 'crit' : 'full';
  const secs = ((until === 'crit' ? critPercent : 100) - now) / rate;
  return secs <= HORIZON_SECS ? { secs: Math.ceil(secs), until } : undefined;
}

/** Points a second, if each third of the window grew about as much: one large file that has been copied is no trend. */
function steadyRate(points: readonly Point[], steps: number): number | undefined {
  const [first, second, third, last] = [3, 2, 1, 0].map((thirds) => points.at(-1 - (thirds * steps) / 3));
  if (!first || !second || !third || !last) return undefined;
  const growths = [second.percent - first.percent, third.percent - second.percent, last.percent - third.percent];
  const isSteady = Math.min(...growths) > Math.max(0, ...growths) / UNEVENNESS;
  return isSteady ? (last.percent - first.percent) / (last.secs - first.secs) : undefined;
}
