import { Type, type Static } from '@sinclair/typebox';
import type { Point, Series } from '../queries/answer.ts';

/** Loki answers in the same envelope, and with the same shape for series. */
export const envelope = {
  warnings: Type.Optional(Type.Union([Type.Array(Type.String()), Type.Null()])),
  isPartial: Type.Optional(Type.Boolean()),
};

export const labelSet = Type.Record(Type.String(), Type.String());

const sample = Type.Tuple([Type.Number(), Type.String()]);
const histogram = Type.Tuple([Type.Number(), Type.Object({ count: Type.String() })]);

export const seriesList = Type.Object({
  resultType: Type.Union([Type.Literal('vector'), Type.Literal('matrix')]),
  result: Type.Array(
    Type.Object({
      metric: labelSet,
      value: Type.Optional(sample),
      values: Type.Optional(Type.Array(sample)),
      histogram: Type.Optional(histogram),
      histograms: Type.Optional(Type.Array(histogram)),
    }),
  ),
});

const single = Type.Object({
  resultType: Type.Union([Type.Literal('scalar'), Type.Literal('string')]),
  result: sample,
});

export const queryResult = Type.Object({ ...envelope, data: Type.Union([seriesList, single]) });

export const nameList = Type.Object({
  ...envelope,
  status: Type.Literal('success'),
  data: Type.Optional(Type.Union([Type.Array(Type.String()), Type.Null()])),
});

type Data = Static<typeof queryResult>['data'];

export function seriesIn(data: Data): Series[] {
  if (isSingle(data)) {
    const labels = data.resultType === 'string' ? { string: data.result[1] } : undefined;
    return [{ labels: labels ?? {}, points: [pointOf(data.result)] }];
  }
  return data.result.map(({ metric, value, values = [], histogram: one, histograms = [] }) => {
    const counts = (one ? [one] : histograms).map(([at, { count }]): [number, string] => [at, count]);
    return { labels: metric, points: [...(value ? [value] : values), ...counts].map(pointOf) };
  });
}

export function hasHistograms(data: Data): boolean {
  return !isSingle(data) && data.result.some((series) => series.histogram ?? series.histograms);
}

export function warningsIn({ warnings, isPartial }: { warnings?: string[] | null; isPartial?: boolean }): string[] {
  return [...(warnings ?? []), ...(isPartial ? ['some storage nodes did not answer'] : [])];
}

function isSingle(data: Data): data is Static<typeof single> {
  return data.resultType === 'scalar' || data.resultType === 'string';
}

function pointOf([secs, text]: [number, string]): Point {
  return { at: Math.round(secs * 1000), value: Number(text.replace('Inf', 'Infinity')) };
}
