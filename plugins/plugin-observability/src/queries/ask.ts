import type { Host } from '@aic/plugin-sdk';
import { chooseBackend, type BackendType } from '../backends/backend.ts';
import { Client } from '../backends/client.ts';
import { discoverElasticsearch } from '../elasticsearch/discover.ts';
import { searchElasticsearch } from '../elasticsearch/search.ts';
import { discoverLoki } from '../loki/discover.ts';
import { queryLoki } from '../loki/query.ts';
import { discoverPrometheus } from '../prometheus/discover.ts';
import { queryPrometheus } from '../prometheus/query.ts';
import type { Answer } from './answer.ts';
import { wrongUsage, type Question } from './question.ts';

type Asker = (client: Client, question: Question) => Promise<Answer>;

const ASKERS: Record<BackendType, { query: Asker; discover: Asker }> = {
  Prometheus: { query: queryPrometheus, discover: discoverPrometheus },
  Loki: { query: queryLoki, discover: discoverLoki },
  Elasticsearch: { query: searchElasticsearch, discover: discoverElasticsearch },
};

/** Puts a question to a configured backend of one of these types. Every command and tool comes through here. */
export async function ask(
  host: Host,
  types: readonly BackendType[],
  question: Question,
  signal?: AbortSignal,
): Promise<Answer> {
  const query = question.query.trim();
  if (query === '' && !question.discover) {
    throw wrongUsage('There is no query.', 'Give one, or use --discover to list the names that a query can use.');
  }
  const backend = chooseBackend(host, types, question.backend);
  const type = backend.backend_type as BackendType;
  if (question.index !== undefined && type !== 'Elasticsearch') {
    throw wrongUsage(`${backend.name} is ${type}, which has no indices.`, 'Leave the index out.');
  }
  const asker = ASKERS[type][question.discover ? 'discover' : 'query'];
  return asker(new Client(host, backend, { signal }), { ...question, query });
}
