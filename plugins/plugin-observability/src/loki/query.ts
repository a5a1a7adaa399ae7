import { Type } from '@sinclair/typebox';
import type { Client } from '../backends/client.ts';
import { envelope, labelSet, seriesIn, seriesList, warningsIn } from '../prometheus/results.ts';
import type { LogAnswer, Range, SeriesAnswer } from '../queries/answer.ts';
import { lineLimitOf, rangeOf, stepSecsOf, type Question } from '../queries/question.ts';

const MOST_LINES = 5000;

const streams = Type.Object({
  resultType: Type.Literal('streams'),
  // An entry is its time and its line, and perhaps its metadata.
  result: Type.Array(Type.Object({ stream: labelSet, values: Type.Array(Type.Array(Type.Unknown())) })),
});

const queryResult = Type.Object({ ...envelope, data: Type.Union([streams, seriesList]) });

/** The newest lines of a log query, or the series of a metric query. */
export async function queryLoki(client: Client, question: Question): Promise<LogAnswer | SeriesAnswer> {
  const { host, backend } = client;
  const { query } = question;
  const range = rangeOf(host, question);
  const limit = lineLimitOf(question, MOST_LINES, 'Loki');
  const stepSecs = stepSecsOf(host, question, range);
  const parameters = {
    query,
    ...nanoseconds(range),
    step: String(stepSecs),
    limit: String(limit),
    direction: 'backward',
  };
  const { data, ...rest } = await client.get(queryResult, '/loki/api/v1/query_range', parameters);
  const answered = { backend: backend.name, query, range, partial: warningsIn(rest), notes: [] };
  if (data.resultType !== 'streams')
    return { ...answered, kind: 'series', instant: false, stepSecs, series: seriesIn(data) };

  const entries = data.result.flatMap(({ stream: labels, values }) =>
    // Nanoseconds overflow a number, so they are compared as text of one length.
    values.toReversed().map(([time, text]) => ({ time: String(time).padStart(20, '0'), text: String(text), labels })),
  );
  const lines = entries
    .sort((a, b) => Number(a.time > b.time) - Number(a.time < b.time))
    .slice(-limit)
    .map(({ time, text, labels }) => ({ at: Number(time.slice(0, -6)) || undefined, text, labels }));
  return { ...answered, kind: 'logs', lines, truncated: entries.length >= limit };
}

export function nanoseconds({ from, to }: Range): { start: string; end: string } {
  return { start: `${from}000000`, end: `${to}000000` };
}
