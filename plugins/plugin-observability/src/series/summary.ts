import type { Point, Series } from '../queries/answer.ts';
import { jitter, mean, median } from './statistics.ts';
import { findSteps, type Step } from './steps.ts';

/** More changes of level than this are a series' habit, and not events. */
const MOST_STEPS = 4;

export interface Summary {
  first: Point;
  last: Point;
  min: Point;
  max: Point;
  mean: number;
  trend: 'rising' | 'falling' | 'steady' | 'swinging';
  /** Oldest first. */
  steps: Step[];
}

/** Of the finite points. Undefined if there are none. */
export function summarise(series: Series): Summary | undefined {
  const points = series.points.filter(({ value }) => Number.isFinite(value));
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return undefined;
  const values = points.map(({ value }) => value);
  const steps = findSteps(points);
  const swings = steps.length > MOST_STEPS && new Set(steps.map(({ from, to }) => to > from)).size > 1;
  return {
    first,
    last,
    min: points.reduce((lowest, point) => (point.value < lowest.value ? point : lowest)),
    max: points.reduce((highest, point) => (point.value > highest.value ? point : highest)),
    mean: mean(values),
    trend: swings ? 'swinging' : trendOf(values),
    steps: swings ? [] : steps.slice(0, MOST_STEPS).sort((a, b) => a.at - b.at),
  };
}

/** Compares the two ends, each taken as the middle of a few points. */
function trendOf(values: readonly number[]): Summary['trend'] {
  const width = Math.ceil(values.length / 10);
  const move = median(values.slice(-width)) - median(values.slice(0, width));
  const moves = values.slice(1).map((value, index) => value - (values[index] ?? value));
  const neverTurns = moves.every((each) => each * move >= 0);
  if (move === 0 || (!neverTurns && Math.abs(move) <= 1.5 * jitter(values))) return 'steady';
  return move > 0 ? 'rising' : 'falling';
}
