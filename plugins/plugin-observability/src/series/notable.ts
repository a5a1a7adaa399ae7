import type { Series, SeriesAnswer } from '../queries/answer.ts';
import { summarise, type Summary } from './summary.ts';

export interface Summarised extends Series {
  summary: Summary | undefined;
}

/**
 * Up to `limit` series of a range. Where there are more, these take turns: the largest changes of level, the highest
 * peaks, those that stopped first, and the lowest troughs.
 */
export function notableSeries({ series }: SeriesAnswer, limit: number): Summarised[] {
  const all = series.map((each) => ({ ...each, summary: summarise(each) }));
  if (all.length <= limit) return all;
  const end = all.reduce((latest, { summary }) => Math.max(latest, summary?.last.at ?? 0), 0);
  const ranked = (score: (summary: Summary) => number | undefined): Summarised[] =>
    all
      .flatMap((each) => {
        const value = each.summary && score(each.summary);
        return value === undefined ? [] : { each, value };
      })
      .sort((a, b) => b.value - a.value)
      .slice(0, limit)
      .map(({ each }) => each);
  const rankings = [
    ranked(({ steps }) =>
      steps.length > 0 ? Math.max(...steps.map(({ from, to }) => Math.abs(to - from))) : undefined,
    ),
    ranked(({ max }) => max.value),
    ranked(({ last }) => (last.at < end ? -last.at : undefined)),
    ranked(({ min }) => -min.value),
  ];
  const inTurn = Array.from({ length: limit }, (_, place) =>
    rankings.flatMap((ranking) => ranking[place] ?? []),
  ).flat();
  return [...new Set([...inTurn, ...all])].slice(0, limit);
}

/** Up to `limit` values of one moment. Where there are more, the highest and then a few of the lowest. */
export function notableValues({ series }: SeriesAnswer, limit: number): Series[] {
  if (series.length <= limit) return series;
  const numbers = series.filter((each) => !Number.isNaN(valueOf(each))).sort((a, b) => valueOf(b) - valueOf(a) || 0);
  const lowest = Math.floor(limit / 3);
  const chosen = [...numbers.slice(0, limit - lowest), ...numbers.slice(Math.max(0, numbers.length - lowest))];
  return [...new Set([...chosen, ...series])].slice(0, limit);
}

export function valueOf({ points }: Series): number {
  return points.at(-1)?.value ?? NaN;
}
