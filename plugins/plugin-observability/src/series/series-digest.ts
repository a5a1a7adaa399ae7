import type { Host } from '@aic/plugin-sdk';
import { commonLabels, selector, without, type Labels } from '../labels.ts';
import type { SeriesAnswer } from '../queries/answer.ts';
import { redactedClip } from '../queries/redacted-clip.ts';
import { amount, exact, moment } from '../wording.ts';
import { notableSeries, notableValues, valueOf, type Summarised } from './notable.ts';
import { mean, median } from './statistics.ts';

const MOST_VALUES = 30;
const MOST_SERIES = 12;
const LONGEST_NAME = 200;

/** Series for a model: what each did and when, in a few thousand characters however many points there are. */
export async function seriesDigest(host: Host, answer: SeriesAnswer): Promise<string[]> {
  const { series, instant } = answer;
  const common = series.length > 1 ? commonLabels(series.map(({ labels }) => labels)) : {};
  const nameOf = (labels: Labels): Promise<string> => redactedClip(host, selector(labels), LONGEST_NAME);
  const told = instant
    ? notableValues(answer, MOST_VALUES).map((each) => ({ ...each, text: exact(valueOf(each)) }))
    : notableSeries(answer, MOST_SERIES).map((each) => ({ ...each, text: history(each, answer) }));

  const lines = Object.keys(common).length > 0 ? [`All have ${await nameOf(common)}`] : [];
  if (told.length < series.length) {
    const which = instant ? 'the highest and the lowest' : 'those that changed most or stopped, and the extremes';
    lines.push(`${spread(answer)} Below are ${told.length}: ${which}. Aggregate or filter to see others.`);
  }
  for (const { labels, text } of told) lines.push(`${await nameOf(without(labels, common))}: ${text}`);
  return lines;
}

function spread({ series }: SeriesAnswer): string {
  const values = series
    .map(valueOf)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const [min = NaN, max = NaN] = [values[0], values.at(-1)];
  return `Last values of all: min ${amount(min)}, median ${amount(median(values))}, mean ${amount(mean(values))}, max ${amount(max)}.`;
}

function history({ points, summary }: Summarised, { range, stepSecs = 0 }: SeriesAnswer): string {
  const odd = points.filter(({ value }) => !Number.isFinite(value));
  const oddness =
    odd.length > 0 &&
    `${odd.length} of ${points.length} points are ${[...new Set(odd.map(({ value }) => exact(value)))].join(' or ')}`;
  if (!summary) return oddness || 'no points';
  const { first, last, min, max, trend, steps } = summary;
  const slack = 2000 * stepSecs;
  const gap = points.findIndex(({ at }, index) => (points[index + 1]?.at ?? at) - at > slack);
  const shape =
    min.value === max.value
      ? [`constant at ${exact(min.value)}`]
      : [
          `${trend}, first ${amount(first.value)}, last ${amount(last.value)}, mean ${amount(summary.mean)}`,
          `min ${amount(min.value)} at ${moment(min.at)}, max ${amount(max.value)} at ${moment(max.at)}`,
          ...steps.map(({ at, from, to }) => `step change from ${amount(from)} to ${amount(to)} at ${moment(at)}`),
        ];
  return [
    ...shape,
    range && first.at - range.from > slack && `starts at ${moment(first.at)}`,
    range && gap !== -1 && `has gaps, the first after ${moment(points[gap]?.at ?? 0)}`,
    range && range.to - last.at > slack && `no value after ${moment(last.at)}`,
    oddness,
  ]
    .filter(Boolean)
    .join('; ');
}
