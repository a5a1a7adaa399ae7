import type { Point } from '../queries/answer.ts';
import { jitter, median, quantile } from './statistics.ts';

/** A move from one level to another. */
export interface Step {
  /** The first point that had left the old level. */
  at: number;
  from: number;
  to: number;
}

/** Two stretches of a series that lie at different levels, and the points between them. */
interface Candidate {
  start: number;
  end: number;
  from: number;
  to: number;
}

/** Of the few points from one onwards. */
interface Level {
  level: number;
  spread: number;
}

const WIDEST_WINDOW = 5;
/** Shares of the series' whole spread, and of its level, below which a move is not worth telling. */
const LEAST_OF_SPREAD = 0.25;
const LEAST_OF_LEVEL = 0.02;

/** The lasting changes of level in finite points, the largest first. A spike, a slope and noise are none. */
export function findSteps(points: readonly Point[]): Step[] {
  const values = points.map(({ value }) => value);
  const width = Math.min(WIDEST_WINDOW, Math.floor(values.length / 3));
  if (width < 2) return [];
  const noise = jitter(values);
  const least = Math.max(2 * noise, LEAST_OF_SPREAD * (quantile(values, 0.95) - quantile(values, 0.05)));
  // `rate` and averages draw a step out over their window, so the two stretches may lie apart.
  const gaps = [0, width, 2 * width, 3 * width].filter((gap) => gap <= values.length / 5);
  const levels = values.map((_, start) => levelOf(values.slice(start, start + width), width));
  const candidates = gaps
    .flatMap((gap) => findCandidates(levels, width, gap, least))
    .sort((a, b) => Math.abs(b.to - b.from) - Math.abs(a.to - a.from));

  const chosen: Candidate[] = [];
  for (const candidate of candidates) {
    const isSame = (other: Candidate): boolean =>
      other.to > other.from === candidate.to > candidate.from &&
      other.start < candidate.end &&
      candidate.start < other.end;
    if (!chosen.some(isSame)) chosen.push(candidate);
  }
  return chosen.map((each) => ({ at: points[onsetOf(values, each, noise)]?.at ?? NaN, from: each.from, to: each.to }));
}

function findCandidates(levels: readonly Level[], width: number, gap: number, least: number): Candidate[] {
  return levels.flatMap((before, start) => {
    const next = start + width + gap;
    const after = levels[next];
    // One point at the very end may be a spike.
    if (!after || next > levels.length - 2) return [];
    const move = Math.abs(after.level - before.level);
    const isFlatOnBothSides = move > 3 * (before.spread + after.spread) * (1 + gap / width);
    if (move <= least || move < LEAST_OF_LEVEL * Math.abs(before.level) || !isFlatOnBothSides) return [];
    return { start, end: next + width, from: before.level, to: after.level };
  });
}

/** A window that the end of the series cuts short shows less of a slope, which the spread makes up for. */
function levelOf(window: readonly number[], width: number): Level {
  const level = median(window);
  return { level, spread: (median(window.map((value) => Math.abs(value - level))) * width) / window.length };
}

/** Goes back from where the series is clearly at the new level to where it left the old one. */
function onsetOf(values: readonly number[], { start, end, from, to }: Candidate, noise: number): number {
  const progress = values.slice(start, end).map((value) => (value - from) / (to - from));
  const departure = Math.min(0.5, Math.max(0.02, (1.5 * noise) / Math.abs(to - from)));
  const arrived = progress.findIndex((share, index) => share > 0.5 && (progress[index + 1] ?? 1) > 0.5);
  return start + progress.slice(0, Math.max(1, arrived)).findLastIndex((share) => share <= departure) + 1;
}
