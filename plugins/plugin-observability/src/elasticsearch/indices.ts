import { AicError } from '@aic/plugin-sdk';
import { Type } from '@sinclair/typebox';
import type { Client } from '../backends/client.ts';
import { wrongUsage } from '../queries/question.ts';

const capabilities = Type.Object({ fields: Type.Record(Type.String(), Type.Record(Type.String(), Type.Unknown())) });

/** The path of one of the indices' APIs. */
export function indexPath(index: string, api: '_search' | '_field_caps'): string {
  const names = index.split(',').map((name) => name.trim());
  // `/_snapshot/_search` and its like would reach another API, which may write.
  if (names.some((name) => /^(?:_(?!all$)|\.{0,2}$)|[\s/\\]/.test(name))) {
    throw wrongUsage(`${JSON.stringify(index)} is not an index.`, 'Give a name or a pattern, such as logs-*.');
  }
  return `/${names.map(encodeURIComponent).join(',')}/${api}`;
}

/** The types of each field that matches `pattern`. A field has several where indices disagree. */
export async function fieldsOf(client: Client, index: string, pattern: string): Promise<Map<string, string[]>> {
  const { fields } = await client.get(capabilities, indexPath(index, '_field_caps'), { fields: pattern });
  return new Map(Object.entries(fields).map(([name, types]) => [name, Object.keys(types)]));
}

export function noSuchIndex({ backend }: Client, index: string): AicError {
  return new AicError('observability.no-index', `No index of ${backend.name} matches ${JSON.stringify(index)}.`, {
    hint: 'Discovery lists the indices: aic logs --discover',
  });
}
