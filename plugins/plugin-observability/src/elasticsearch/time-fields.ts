import { isAicError } from '@aic/plugin-sdk';
import type { Client } from '../backends/client.ts';
import { fieldsOf } from './indices.ts';

const USUAL = ['@timestamp', 'timestamp', 'time', 'ts', 'date', 'datetime', 'created_at'];

/** The fields that date the documents: the configured one, or else the usual ones that are dates. Indices may differ. */
export async function timeFieldsOf(client: Client, index: string): Promise<string[]> {
  if (client.backend.time_field) return [client.backend.time_field];
  try {
    const fields = await fieldsOf(client, index, USUAL.join(','));
    return USUAL.filter((name) => fields.get(name)?.every((type) => type.startsWith('date')));
  } catch (error) {
    // A role may allow searches and nothing else. Any real fault comes up again in the search.
    if (isAicError(error) && error.code.startsWith('observability.')) return USUAL.slice(0, 1);
    throw error;
  }
}
