import { childSchema } from './schema-lookup.ts';
import { configSchema, type Config } from './schema.ts';
import { isTable } from './toml-keys.ts';

export interface SecretSetting {
  path: string[];
  /** A literal, `env:NAME` or `keychain:ACCOUNT`. */
  reference: string;
}

/** Every secret that the config sets. */
export function secretSettings(config: Config): SecretSetting[] {
  return collect(config, configSchema, []);
}

/** Whether a secret's setting only says where the value is. */
export function isReference(setting: string): boolean {
  return /^(?:env|keychain):/.test(setting);
}

function collect(value: unknown, schema: Record<string, unknown> | undefined, path: string[]): SecretSetting[] {
  if (typeof value === 'string') return schema?.writeOnly ? [{ path, reference: value }] : [];
  if (!schema || !isTable(value)) return [];
  return Object.entries(value).flatMap(([key, child]) => collect(child, childSchema(schema, key), [...path, key]));
}
