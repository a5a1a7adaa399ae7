import { configSchema } from '@aic/engine/config/schema';
import type { Registry } from '@aic/engine/registry/registry';
import { code, codes, page, table } from './markdown.ts';

/** The part of JSON Schema that settings use. */
interface Schema {
  type?: string;
  enum?: string[];
  writeOnly?: boolean;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

const TYPE_NAMES: Record<string, string> = { string: 'text', integer: 'whole number', boolean: '`true` or `false`' };

export async function configPage(registry: Registry): Promise<string> {
  const sections = (await registry.list('configSections')).map(({ definition }) => definition);
  const keys = new Map([...keysOf(configSchema, []), ...sections.flatMap(({ id, schema }) => keysOf(schema, [id]))]);
  const rows = [...keys].sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, schema]) => [code(key), describe(schema)]);
  return page(
    'Config keys',
    'Every key of `config.toml` is optional. `NAME` is a name that you choose, and a secret is a literal, `env:NAME` or `keychain:ACCOUNT`. [Configuration](../configuration.md) leads to the page that explains each table.',
    table(['Key', 'Takes'], rows),
  );
}

function keysOf(schema: Schema, path: string[]): [string, Schema][] {
  const named = Object.values(schema.patternProperties ?? {})[0] ?? schema.additionalProperties;
  const children = Object.entries({ ...schema.properties, ...(typeof named === 'object' && { NAME: named }) });
  if (children.length === 0) return [[path.join('.'), schema]];
  return children.flatMap(([key, child]) => keysOf(child, [...path, key]));
}

function describe({ type = 'anything', ...schema }: Schema): string {
  if (schema.writeOnly) return 'secret';
  if (schema.enum) return codes(schema.enum);
  if (schema.items) return `list of ${describe(schema.items)}`;
  const bounds = { 'at least': schema.minimum, above: schema.exclusiveMinimum, 'at most': schema.maximum };
  const given = Object.entries(bounds).flatMap(([words, bound]) => (bound === undefined ? [] : [`${words} ${bound}`]));
  return [TYPE_NAMES[type] ?? type, ...given].join(', ');
}
