import type { Client } from '../backends/client.ts';
import type { SeriesAnswer } from '../queries/answer.ts';
import { endOf, rangeOf, stepSecsOf, type Question } from '../queries/question.ts';
import { hasHistograms, queryResult, seriesIn, warningsIn } from './results.ts';

/** The values at one moment or, given a start or a step, over a range. */
export async function queryPrometheus(client: Client, question: Question): Promise<SeriesAnswer> {
  const { host, backend } = client;
  const { query, since, until, step } = question;
  const range = (since ?? step) === undefined ? undefined : rangeOf(host, question);
  const stepSecs = range && stepSecsOf(host, question, range);
  // With no time given the server uses its own clock, which need not agree with this host's.
  const time = until === undefined ? undefined : seconds(endOf(host, until));
  const result = await (range
    ? client.get(queryResult, '/api/v1/query_range', {
        query,
        start: seconds(range.from),
        end: seconds(range.to),
        step: String(stepSecs),
      })
    : client.get(queryResult, '/api/v1/query', { query, time }));
  return {
    kind: 'series',
    backend: backend.name,
    query,
    range,
    stepSecs,
    instant: result.data.resultType !== 'matrix',
    series: seriesIn(result.data),
    partial: warningsIn(result),
    notes: hasHistograms(result.data) ? ['A native histogram is shown as its count.'] : [],
  };
}

export function seconds(milliseconds: number): string {
  return String(milliseconds / 1000);
}
