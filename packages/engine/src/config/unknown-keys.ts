import type { ConfigSection } from '@aic/plugin-sdk';
import { nearestKey, schemaAt } from './schema-lookup.ts';
import type { Config } from './schema.ts';
import { dottedKey, isTable } from './toml-keys.ts';

/** Tables that only the Rust tool uses. They are kept and ignored. */
const RUST_ONLY = ['aicd.exporter', 'aicd.logs', 'rca_agent', 'outbound', 'daemon'];

export interface UnknownKey {
  key: string;
  nearest: string | undefined;
}

/** Keys that neither aic nor a plugin reads, each with the known key that was probably meant. */
export function unknownKeys(config: Config, sections: readonly ConfigSection[] = []): UnknownKey[] {
  return search(config, [], sections);
}

function search(value: unknown, path: string[], sections: readonly ConfigSection[]): UnknownKey[] {
  if (RUST_ONLY.includes(dottedKey(path))) return [];
  if (!schemaAt(path, sections)) {
    const nearest = nearestKey(path, sections);
    return [{ key: dottedKey(path), nearest: nearest && dottedKey(nearest) }];
  }
  return isTable(value) ? Object.entries(value).flatMap(([key, child]) => search(child, [...path, key], sections)) : [];
}
