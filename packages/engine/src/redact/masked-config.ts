import type { ConfigSection } from '@aic/plugin-sdk';
import { schemaAt } from '../config/schema-lookup.ts';
import type { Config } from '../config/schema.ts';
import { isReference } from '../config/secret-settings.ts';
import { isTable } from '../config/toml-keys.ts';
import { secrecyOf } from './finders/secret-names.ts';
import type { Redactor } from './redactor.ts';

const MASK = '********';

/** The config as it may be shown. Secrets are masked under misspelt keys and in plugins' tables too. */
export function maskedConfig(
  config: Config,
  redactor: Redactor,
  sections: readonly ConfigSection[] = [],
): Record<string, unknown> {
  const mask = (value: unknown, path: string[]): unknown => {
    if (Array.isArray(value)) return value.map((item) => mask(item, path));
    if (isTable(value))
      return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, mask(child, [...path, key])]));
    if (typeof value !== 'string' || value === '' || isReference(value)) return value;
    const [schema, name] = [schemaAt(path), path.at(-1) ?? ''];
    const isSecret = schema
      ? schema.writeOnly === true
      : schemaAt(path, sections)?.writeOnly === true ||
        secrecyOf(name) !== undefined ||
        /key|ky$|authorization/i.test(name);
    return isSecret ? MASK : redactor.hideSecrets(value);
  };
  return mask(config, []) as Record<string, unknown>;
}
