import { isAicError, type ContributionHook, type FunctionTool } from '@aic/plugin-sdk';
import { backendsOf, type BackendType } from '../backends/backend.ts';
import type { Question } from '../queries/question.ts';

/** A model gets patterns, so it can take in more lines than a person. */
const LINES = 1000;

const text = (description: string): object => ({ type: 'string', description });
const backend = text('Its name. Needed only where there are several, which an error then lists.');
const since = text('The start: a duration ago (30m, 2h, 7d) or an RFC 3339 time.');
const until = text('The end, in the same form. Default: now.');
const step = text('The time between points, such as 1m. Default: about 120 points.');
const limit = { type: 'integer', minimum: 1, maximum: 5000, description: `Newest lines to read. Default ${LINES}.` };

export const tools: ContributionHook<'tools'> = () => [
  tool('Prometheus', 'prometheus_query', {
    description:
      "Runs PromQL. Without `since` it gives the values now. With it, each series' extremes, trend and step changes. Find names with prometheus_discover.",
    properties: { query: text('PromQL.'), since, until, step },
  }),
  tool('Prometheus', 'prometheus_discover', {
    description:
      'Lists the metrics whose names hold some words. Given an exact name, or a selector such as {job="api"}, it lists its labels and their values.',
    properties: { query: text('Words, a metric or a selector. Default: all metrics.'), since },
  }),
  tool('Loki', 'loki_query', {
    description:
      'Runs LogQL over the last hour, or from `since`. Lines come as patterns with counts, and a metric query as a summary. Find labels with loki_discover.',
    properties: { query: text('LogQL, such as {app="api"} |= "error".'), since, until, step, limit },
  }),
  tool('Loki', 'loki_discover', {
    description: "Lists Loki's labels with some of their values, or all the values of one label.",
    properties: { query: text('A label, then any words that its values must hold. Default: all labels.'), since },
  }),
  tool('Elasticsearch', 'es_search', {
    description:
      'Searches Elasticsearch or OpenSearch. The newest documents come as patterns with counts. Find indices and fields with es_discover.',
    properties: {
      query: text('A Lucene query string, such as level:error AND "/api/pay", or a query in the JSON DSL.'),
      index: text('A name or a pattern. Default: the configured one, or all.'),
      since,
      until,
      limit,
    },
  }),
  tool('Elasticsearch', 'es_discover', {
    description: 'Lists the indices of Elasticsearch or OpenSearch, or the fields of one with their types.',
    properties: { index: text('A name or a pattern. Without it, the indices are listed.') },
  }),
];

function tool(
  type: BackendType,
  name: string,
  { description, properties }: { description: string; properties: object },
): FunctionTool {
  const discover = name.endsWith('_discover');
  return {
    name,
    description,
    parameters: {
      type: 'object',
      properties: { ...properties, backend },
      required: discover ? [] : ['query'],
      additionalProperties: false,
    },
    effect: 'read',
    external: true,
    // Longer than one request may take, so that the reason comes from there.
    timeoutSecs: 65,
    isOffered: (host) => backendsOf(host, [type]).length > 0,
    async run(input, { host, signal }) {
      const [{ ask }, { forModels }] = await Promise.all([
        import('../queries/ask.ts'),
        import('../queries/for-models.ts'),
      ]);
      // Some models fill in every parameter, with an empty string where they mean none.
      const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== '')) as Partial<Question>;
      try {
        return await forModels(host, await ask(host, [type], { query: '', limit: LINES, ...given, discover }, signal));
      } catch (error) {
        if (!isAicError(error)) throw error;
        return { text: `${error.message}\n${error.hint}`, isError: true };
      }
    },
  };
}
