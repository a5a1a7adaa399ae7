import type { ConfigSection } from '@aic/plugin-sdk';
import { Ajv } from 'ajv';
import { describeError, type Mismatch } from './toml-file.ts';
import { splitKey, valueAt } from './toml-keys.ts';

/** Where `config` does not match a plugin's schema for its table. Throws if that is no schema. */
export function sectionMismatches({ id, schema }: ConfigSection, config: unknown): Mismatch[] {
  const matches = new Ajv({ allErrors: true, strict: false, validateFormats: false }).compile(schema);
  const path = splitKey(id);
  const table = valueAt(config, path);
  if (table === undefined || matches(table)) return [];
  // An unknown key is only a warning, which `unknownKeys` gives.
  const errors = (matches.errors ?? []).filter(({ keyword }) => keyword !== 'additionalProperties');
  return errors.map((error) => describeError(error, config, path));
}
