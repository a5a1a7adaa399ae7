import type { ConfigSection } from '@aic/plugin-sdk';
import { configSchema } from './schema.ts';
import { nearNames } from './nearest-name.ts';
import { isTable, splitKey } from './toml-keys.ts';

type Schema = Record<string, unknown>;
type Schemas = Record<string, Schema> | undefined;

/** The schema of one key of a table, whether its name is fixed or the user's own. */
export function childSchema(table: Schema, key: string): Schema | undefined {
  const fixed = table.properties as Schemas;
  if (fixed && Object.hasOwn(fixed, key)) return fixed[key];
  const [named] = Object.values((table.patternProperties as Schemas) ?? {});
  if (named) return named;
  // A plugin's schema may leave a table open, in so many words or by listing no keys.
  const others = table.additionalProperties ?? (!fixed && (table.type ?? 'object') === 'object');
  if (isTable(others)) return others;
  return others === true ? {} : undefined;
}

/** By aic's own schema, or else by one of the plugins' `sections`. */
export function schemaAt(path: readonly string[], sections: readonly ConfigSection[] = []): Schema | undefined {
  return schemasAt(path, sections)[0];
}

/** The known key that an unknown one most likely means: a near spelling, or the same name in another table. */
export function nearestKey(path: readonly string[], sections: readonly ConfigSection[]): string[] | undefined {
  const wrongAt = path.findIndex((_, index) => !schemaAt(path.slice(0, index + 1), sections));
  const [parent, typed = ''] = [path.slice(0, wrongAt), path[wrongAt]];
  const names = schemasAt(parent, sections).flatMap((schema) => Object.keys((schema.properties as Schemas) ?? {}));
  const near = nearNames(typed, names, 2)[0] ?? names.find((name) => name.includes(typed) || typed.startsWith(name));
  if (near) return [...parent, near, ...path.slice(wrongAt + 1)];
  const table = Object.keys(configSchema.properties).find((name) => schemaAt([name, typed]));
  return table === undefined ? undefined : [table, typed];
}

function schemasAt(path: readonly string[], sections: readonly ConfigSection[]): Schema[] {
  const roots: Schema[] = [configSchema, ...sections.map(asWholeFile)];
  return roots.flatMap<Schema>(
    (root) => path.reduce<Schema | undefined>((schema, key) => schema && childSchema(schema, key), root) ?? [],
  );
}

function asWholeFile({ id, schema }: ConfigSection): Schema {
  return splitKey(id).reduceRight<Schema>((inner, key) => ({ type: 'object', properties: { [key]: inner } }), schema);
}
