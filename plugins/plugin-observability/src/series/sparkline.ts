import type { Point, Range } from '../queries/answer.ts';
import { median } from './statistics.ts';

const BARS = '▁▂▃▄▅▆▇█';
/** `rate` and `histogram_quantile` of a constant differ in their last digits, which must not be drawn as swings. */
const ROUNDING = 1e-12;

/** A series across a range, on its own scale. Missing data is blank, and a column shows its most unusual point. */
export function sparkline(all: readonly Point[], { from, to }: Range, width: number): string {
  const points = all.filter(({ value }) => Number.isFinite(value));
  const values = points.map(({ value }) => value).sort((a, b) => a - b);
  const [low = 0, high = 0, usual] = [values[0], values.at(-1), median(values)];
  const columns = Array<number | undefined>(width).fill(undefined);
  for (const { at, value } of points) {
    const column = Math.max(0, Math.min(width - 1, Math.round(((at - from) / (to - from || 1)) * (width - 1))));
    if (Math.abs(value - usual) >= Math.abs((columns[column] ?? usual) - usual)) columns[column] = value;
  }
  const spread = high - low > Math.abs(high) * ROUNDING ? high - low : Infinity;
  const barOf = (value: number): string => BARS.charAt(Math.round(((value - low) / spread) * (BARS.length - 1)));
  return columns.map((value) => (value === undefined ? ' ' : barOf(value))).join('');
}
