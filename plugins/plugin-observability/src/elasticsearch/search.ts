import { Type, type Static } from '@sinclair/typebox';
import type { Client } from '../backends/client.ts';
import type { LogAnswer, Range } from '../queries/answer.ts';
import { endOf, lineLimitOf, rangeOf, wrongUsage, type Question } from '../queries/question.ts';
import { lineOf } from './documents.ts';
import { indexPath, noSuchIndex } from './indices.ts';
import { whyNoMatch } from './no-match.ts';
import { timeFieldsOf } from './time-fields.ts';

const MOST_ROWS = 10_000;
/** Short of aic's own limit, so that a slow search gives what it has. */
const SEARCH_TIMEOUT = '20s';

const failure = Type.Object({ reason: Type.Optional(Type.Object({ reason: Type.Optional(Type.Unknown()) })) });
const shards = Type.Object({ total: Type.Number(), failed: Type.Number(), failures: Type.Array(failure) });
const hit = Type.Object({
  _index: Type.String(),
  _source: Type.Record(Type.String(), Type.Unknown()),
  sort: Type.Array(Type.Unknown()),
});
const searchResult = Type.Object({
  timed_out: Type.Optional(Type.Boolean()),
  _shards: Type.Optional(Type.Partial(shards)),
  hits: Type.Object({
    total: Type.Optional(
      Type.Union([Type.Number(), Type.Object({ value: Type.Number(), relation: Type.Optional(Type.String()) })]),
    ),
    hits: Type.Array(Type.Partial(hit)),
  }),
});

/** The newest documents that match a Lucene query string, or a query in the JSON DSL. */
export async function searchElasticsearch(client: Client, question: Question): Promise<LogAnswer> {
  const { host, backend } = client;
  const { query, since, until, index = backend.index ?? '*' } = question;
  const path = indexPath(index, '_search');
  const size = lineLimitOf(question, MOST_ROWS, 'Elasticsearch');
  const untilOnly = until === undefined ? undefined : { from: 0, to: endOf(host, until) };
  const range = since === undefined ? untilOnly : rangeOf(host, question);
  const wanted = parseQuery(query);
  const timeFields = await timeFieldsOf(client, index);
  const isDated = timeFields.length > 0;

  const result = await client.post(searchResult, path, {
    size,
    timeout: SEARCH_TIMEOUT,
    query: { bool: { filter: [wanted, ...(isDated && range ? [within(timeFields, range)] : [])] } },
    sort: timeFields.map((name) => ({ [name]: { order: 'desc', unmapped_type: 'date', numeric_type: 'date' } })),
  });
  if (result._shards?.total === 0) throw noSuchIndex(client, index);
  const { hits, total = hits.length } = result.hits;
  const { value: matches, relation = 'eq' } = typeof total === 'number' ? { value: total } : total;
  const undated = `No time field was found, so these are in no order${range ? ' and from any time' : ''}. Set time_field for ${backend.name}.`;
  return {
    kind: 'logs',
    backend: backend.name,
    query,
    range: isDated ? range : undefined,
    lines: hits
      .map((each) => lineOf(each, timeFields))
      .reverse()
      .sort((a, b) => (a.at ?? 0) - (b.at ?? 0)),
    truncated: matches > hits.length || relation !== 'eq',
    total: relation === 'eq' ? matches : undefined,
    partial: gapsIn(result),
    notes: [...(isDated ? [] : [undated]), ...(matches === 0 ? await whyNoMatch(client, index, query) : [])],
  };
}

function parseQuery(query: string): unknown {
  if (!/^\{\s*"/.test(query)) return { query_string: { query, default_operator: 'AND' } };
  let parsed: Record<string, unknown>;
  try {
    parsed = JSON.parse(query) as Record<string, unknown>;
  } catch (error) {
    throw wrongUsage(
      `The query is not valid JSON: ${(error as Error).message}`,
      'Mend it, or write it like level:error.',
    );
  }
  const others = Object.keys(parsed).filter((key) => key !== 'query');
  if (!('query' in parsed) || others.length === 0) return parsed.query ?? parsed;
  throw wrongUsage(
    `aic sends only the query, not ${others.join(', ')}.`,
    'Leave that out. The limit and the range are set apart.',
  );
}

function within(fields: readonly string[], { from, to }: Range): unknown {
  // The other fields of a document that has several, such as when its user was made, do not date it.
  const should = fields.map((name, place) => ({
    bool: {
      filter: { range: { [name]: { gte: from, lte: to, format: 'epoch_millis' } } },
      must_not: fields.slice(0, place).map((field) => ({ exists: { field } })),
    },
  }));
  return { bool: { should } };
}

function gapsIn({
  timed_out,
  _shards: { total = 0, failed = 0, failures = [] } = {},
}: Static<typeof searchResult>): string[] {
  const reason = failures[0]?.reason?.reason;
  return [
    ...(timed_out ? ['the search timed out'] : []),
    ...(failed > 0 ? [`${failed} of ${total} shards failed${typeof reason === 'string' ? `: ${reason}` : ''}`] : []),
  ];
}
