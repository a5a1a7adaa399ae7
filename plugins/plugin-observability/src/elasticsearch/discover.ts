import { Type } from '@sinclair/typebox';
import type { Client } from '../backends/client.ts';
import type { NamesAnswer } from '../queries/answer.ts';
import type { Question } from '../queries/question.ts';
import { count } from '../wording.ts';
import { fieldsOf, noSuchIndex } from './indices.ts';

const named = Type.Optional(Type.Array(Type.Object({ name: Type.String() })));
const resolved = Type.Object({
  indices: Type.Array(Type.Object({ name: Type.String() })),
  aliases: named,
  data_streams: named,
});

/** The suffix of one day's index, or of one that was rolled over. */
const GENERATION = /(?<=[-_.])\d{4}[\d._-]*$/;

/** The fields of an index or a pattern. Given none, the indices, aliases and data streams. */
export async function discoverElasticsearch(client: Client, question: Question): Promise<NamesAnswer> {
  const index = question.query || question.index;
  const answered = { kind: 'names' as const, backend: client.backend.name, query: index ?? '', partial: [], notes: [] };
  if (!index) return { ...answered, of: 'indices', names: await listIndices(client) };

  const fields = [...(await fieldsOf(client, index, '*'))];
  if (fields.length === 0) throw noSuchIndex(client, index);
  const names = fields
    .filter(([name, types]) => !name.startsWith('_') && !types.includes('object'))
    .map(([name, details]) => ({ name, details }));
  return { ...answered, of: `fields of ${index}`, names: names.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

async function listIndices(client: Client): Promise<NamesAnswer['names']> {
  const { indices, aliases = [], data_streams = [] } = await client.get(resolved, '/_resolve/index/*');
  const families = new Map<string, string[]>();
  for (const { name } of indices) {
    const pattern = name.replace(GENERATION, '*');
    const members = families.get(pattern) ?? [];
    members.push(name);
    families.set(pattern, members);
  }
  return [
    ...data_streams.map(({ name }) => ({ name, details: ['data stream'] })),
    ...aliases.map(({ name }) => ({ name, details: ['alias'] })),
    ...[...families].map(([pattern, members]) => {
      const last = members.sort().at(-1) ?? '';
      if (members.length === 1) return { name: last, details: [] };
      return { name: pattern, details: [`${count(members.length, 'index', 'indices')}, up to ${last}`] };
    }),
  ].filter(({ name }) => !name.startsWith('.'));
}
