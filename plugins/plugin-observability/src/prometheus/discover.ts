import type { Client } from '../backends/client.ts';
import type { NamesAnswer } from '../queries/answer.ts';
import { bare, matching, withValues } from '../queries/names.ts';
import { rangeOf, type Question } from '../queries/question.ts';
import { someOf } from '../wording.ts';
import { seconds } from './query.ts';
import { nameList, warningsIn } from './results.ts';

/** The labels and values of a metric or a selector; for any other words, the metrics whose names hold them. */
export async function discoverPrometheus(client: Client, question: Question): Promise<NamesAnswer> {
  const { query } = question;
  const range = rangeOf(client.host, question);
  const partial = new Set<string>();
  const list = async (path: string, match?: string): Promise<string[]> => {
    const parameters = { 'match[]': match, start: seconds(range.from), end: seconds(range.to) };
    const result = await client.get(nameList, `/api/v1/${path}`, parameters);
    for (const warning of warningsIn(result)) partial.add(warning);
    return result.data ?? [];
  };
  const answer = (of: string, names: NamesAnswer['names'], notes: string[] = []): NamesAnswer => {
    return { kind: 'names', backend: client.backend.name, query, range, of, names, partial: [...partial], notes };
  };

  const isSelector = query.includes('{');
  const metrics = isSelector ? [] : matching(await list('label/__name__/values'), query);
  if (!isSelector && !metrics.includes(query)) return answer('metrics', bare(metrics));

  const valuesOf = (label: string): Promise<string[]> => list(`label/${encodeURIComponent(label)}/values`, query);
  const labels = await withValues(await list('labels', query), valuesOf);
  const others = isSelector ? await valuesOf('__name__') : metrics.filter((name) => name !== query);
  const notes = others.length > 0 ? [`Metrics that match: ${someOf(others, 30)}.`] : [];
  return answer(`labels of ${query}`, labels, notes);
}
