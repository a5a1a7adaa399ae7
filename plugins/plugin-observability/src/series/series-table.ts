import type { Host } from '@aic/plugin-sdk';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { commonLabels, presentableLabels, selector, without } from '../labels.ts';
import type { Range, Series, SeriesAnswer } from '../queries/answer.ts';
import { amount, exact, localTime } from '../wording.ts';
import { notableSeries, notableValues, valueOf } from './notable.ts';
import { sparkline } from './sparkline.ts';
import type { Summary } from './summary.ts';

const SPARKLINE_WIDTH = 24;

/** Series for people: a row each, with the labels that tell them apart last, since those may be long. */
export function seriesTable(host: Host, answer: SeriesAnswer, limit: number): string[] {
  const { series, instant } = answer;
  const common = series.length > 1 ? commonLabels(series.map(({ labels }) => labels)) : {};
  const nameOf = ({ labels }: Series): string => selector(presentableLabels(host, without(labels, common)));
  const heading = Object.keys(common).length > 0 ? [selector(presentableLabels(host, common))] : [];
  if (instant) {
    const rows = notableValues(answer, limit).map((each) => [exact(valueOf(each)), nameOf(each)]);
    return [...heading, ...formatTable([['VALUE', 'SERIES'], ...rows])];
  }

  const span = answer.range ?? spanOf(series);
  const width = Math.min(
    SPARKLINE_WIDTH,
    series.reduce((most, { points }) => Math.max(most, points.length), 1),
  );
  const rows = notableSeries(answer, limit).map(({ summary, ...each }) => [
    ...[summary?.min.value ?? NaN, summary?.max.value ?? NaN, valueOf(each)].map(amount),
    sparkline(each.points, span, width),
    summary ? trendIn(summary) : '',
    nameOf(each),
  ]);
  return [...heading, ...formatTable([['MIN', 'MAX', 'LAST', 'HISTORY', 'TREND', 'SERIES'], ...rows])];
}

function trendIn({ trend, steps }: Summary): string {
  const step = steps.at(-1);
  return step ? `${step.to > step.from ? 'up' : 'down'} at ${localTime(step.at)}` : trend;
}

/** For a range that the query itself named, as `up[5m]` does. */
function spanOf(series: readonly Series[]): Range {
  return {
    from: series.reduce((first, { points }) => Math.min(first, points[0]?.at ?? Infinity), Infinity),
    to: series.reduce((last, { points }) => Math.max(last, points.at(-1)?.at ?? 0), 0),
  };
}
