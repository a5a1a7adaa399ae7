import { AicError, isAicError, type DoctorResult, type Host } from '@aic/plugin-sdk';
import { Type } from '@sinclair/typebox';
import { indexPath } from '../elasticsearch/indices.ts';
import { nameList, queryResult } from '../prometheus/results.ts';
import type { Backend } from './backend.ts';
import { Client } from './client.ts';

/** Within the time that doctor gives a check, so that one silent backend does not hide the others. */
const TIMEOUT_SECS = 8;

/** Makes a cheap query of each backend, which tries its address, its credentials and its type together. */
export async function checkBackends(
  host: Host,
  backends: readonly Backend[],
  signal: AbortSignal,
): Promise<DoctorResult> {
  const outcomes = await Promise.all(
    backends.map(async (backend) => {
      try {
        await tryBackend(new Client(host, backend, { signal, timeoutSecs: TIMEOUT_SECS }));
        return { detail: `${backend.name} (${backend.backend_type ?? ''}) answers.` };
      } catch (error) {
        if (!isAicError(error)) throw error;
        const { message, hint } = error;
        return {
          detail: message.startsWith(`${backend.name} `) ? message : `${backend.name}: ${message}`,
          remedy: hint,
        };
      }
    }),
  );
  const detail = outcomes.map((outcome) => outcome.detail).join(' ');
  const remedy = outcomes.flatMap((outcome) => outcome.remedy ?? []).join(' ');
  return remedy === '' ? { status: 'pass', detail } : { status: 'fail', detail, remedy };
}

function tryBackend(client: Client): Promise<unknown> {
  const { name, backend_type, index = '*' } = client.backend;
  switch (backend_type) {
    case 'Prometheus':
      return client.get(queryResult, '/api/v1/query', { query: 'vector(1)' });
    case 'Loki':
      return client.get(nameList, '/loki/api/v1/labels');
    case 'Elasticsearch':
      return client.post(Type.Object({ hits: Type.Unknown() }), indexPath(index, '_search'), {
        query: { match_none: {} },
      });
    default:
      throw new AicError('config.invalid', `${name} has no backend_type.`, {
        hint: `Set backend_type in [observability.backends.${name}] to Prometheus, Loki or Elasticsearch.`,
      });
  }
}
