import type { CitedEntry } from '../../timeline/read-timeline.ts';

const MAX_CHARTS = 12;

export interface Point {
  time: number;
  value: number;
}

export interface Series {
  name: string;
  /** Oldest first, and never empty. */
  points: Point[];
  peak: Point;
  /** The top of its axis. */
  top: number;
  cites: string[];
}

/** The recorded metrics, those that moved most first. */
export function seriesIn(entries: readonly CitedEntry[]): Series[] {
  const names = new Set(entries.flatMap(({ metrics }) => Object.keys(metrics ?? {})));
  return [...names]
    .flatMap((name) => seriesOf(name, entries) ?? [])
    .sort((a, b) => movement(b) - movement(a))
    .slice(0, MAX_CHARTS);
}

function seriesOf(name: string, entries: readonly CitedEntry[]): Series | undefined {
  const measured = entries.filter(({ metrics }) => Number.isFinite(metrics?.[name]));
  const points = measured.map(({ at, metrics }) => ({ time: Date.parse(at), value: metrics?.[name] ?? 0 }));
  if (points.length === 0) return undefined;
  const peak = points.reduce((highest, point) => (point.value > highest.value ? point : highest));
  const top = name.endsWith('%') && peak.value <= 100 ? 100 : roundUp(peak.value);
  return { name, points, peak, top, cites: [...new Set(measured.flatMap(({ evidence }) => evidence ?? []))] };
}

function movement({ points, peak, top }: Series): number {
  return (peak.value - points.reduce((lowest, { value }) => Math.min(lowest, value), peak.value)) / top;
}

function roundUp(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return magnitude * ([1, 2, 4, 6, 8].find((step) => step * magnitude >= value) ?? 10);
}
