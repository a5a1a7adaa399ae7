import type { TSchema } from '@sinclair/typebox';
import { configSchema } from './schema.ts';
import { nearNames } from './nearest-name.ts';

type Schemas = Record<string, TSchema> | undefined;

/** The schema of one key of a table, whether its name is fixed or the user's own. */
export function childSchema(table: TSchema, key: string): TSchema | undefined {
  const fixed = table.properties as Schemas;
  if (fixed) return Object.hasOwn(fixed, key) ? fixed[key] : undefined;
  return Object.values((table.patternProperties as Schemas) ?? {})[0];
}

export function schemaAt(path: readonly string[]): TSchema | undefined {
  return path.reduce<TSchema | undefined>((schema, key) => schema && childSchema(schema, key), configSchema);
}

/** The known key that an unknown one most likely means: a near spelling, or the same name in another table. */
export function nearestKey(path: readonly string[]): string[] | undefined {
  const wrongAt = path.findIndex((_, index) => !schemaAt(path.slice(0, index + 1)));
  const [parent, typed = ''] = [path.slice(0, wrongAt), path[wrongAt]];
  const names = Object.keys((schemaAt(parent)?.properties as Schemas) ?? {});
  const near = nearNames(typed, names, 2)[0] ?? names.find((name) => name.includes(typed) || typed.startsWith(name));
  if (near) return [...parent, near, ...path.slice(wrongAt + 1)];
  const table = Object.keys(configSchema.properties).find((name) => schemaAt([name, typed]));
  return table === undefined ? undefined : [table, typed];
}
