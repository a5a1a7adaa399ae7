import type { Client } from '../backends/client.ts';
import { nameList } from '../prometheus/results.ts';
import type { NamesAnswer } from '../queries/answer.ts';
import { bare, matching, withValues } from '../queries/names.ts';
import { rangeOf, type Question } from '../queries/question.ts';
import { nanoseconds } from './query.ts';

/** The labels with their values. Given a label and perhaps some words, that label's values that hold the words. */
export async function discoverLoki(client: Client, question: Question): Promise<NamesAnswer> {
  const { query } = question;
  const range = rangeOf(client.host, question);
  const list = async (path: string): Promise<string[]> =>
    (await client.get(nameList, `/loki/api/v1/${path}`, nanoseconds(range))).data ?? [];
  const valuesOf = (label: string): Promise<string[]> => list(`label/${encodeURIComponent(label)}/values`);
  const answered = { kind: 'names' as const, backend: client.backend.name, query, range, partial: [] };

  const labels = await list('labels');
  const [label = '', ...words] = query.split(/\s+/);
  if (labels.includes(label)) {
    const names = bare(matching(await valuesOf(label), words.join(' ')));
    return { ...answered, of: `values of ${label}`, names, notes: [] };
  }
  const notes = label === '' ? [] : [`No label is named ${label}.`];
  return { ...answered, of: 'labels', names: await withValues(labels, valuesOf), notes };
}
