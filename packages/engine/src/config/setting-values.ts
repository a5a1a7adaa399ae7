import { AicError, type ConfigSection } from '@aic/plugin-sdk';
import { parse } from 'toml';
import { nearestKey, schemaAt } from './schema-lookup.ts';
import { dottedKey, splitKey } from './toml-keys.ts';

const OWN_TABLES = /^(?:llm|server|limits|policy|sandbox|redact|diagnose)$/;

/** The path of a dotted key that may be set: one of aic's, or a plugin's, or one in a table that nothing here declares. */
export function settingPath(key: string, sections: readonly ConfigSection[] = []): string[] {
  const path = splitKey(key);
  if (schemaAt(path, sections) && path.length > 0) return path;
  const withDottedName = joinLastName(path, sections);
  if (withDottedName) return withDottedName;
  const nearest = nearestKey(path, sections);
  const isDeclared = OWN_TABLES.test(path[0] ?? '') || sections.some(({ id }) => dottedKey(path).startsWith(`${id}.`));
  if (path.length > 1 && !nearest && !isDeclared) return path;
  throw new AicError('config.unknown-key', `"${key}" is not a setting.`, {
    hint: nearest ? `Did you mean ${dottedKey(nearest)}?` : 'docs/configuration.md lists the settings.',
    exitCode: 2,
  });
}

/** A name of the user's own may hold dots, as the rule id in `diagnose.thresholds.disk.full` does. */
function joinLastName(path: string[], sections: readonly ConfigSection[]): string[] | undefined {
  return path
    .map((_, at) => [...path.slice(0, at), path.slice(at).join('.')])
    .find((joined) => ![undefined, 'object'].includes(schemaAt(joined, sections)?.type as string | undefined));
}

/** What the user typed for a key, as the type that the key takes. Anything else stays text, for the schema to refuse. */
export function settingValue(path: readonly string[], typed: string, sections: readonly ConfigSection[] = []): unknown {
  const type = schemaAt(path, sections)?.type as string | undefined;
  if (type === 'string') return typed;
  try {
    return (parse(`value = ${typed}`) as { value: unknown }).value;
  } catch {
    return type === 'array' && !/^\s*\[\s*["']/.test(typed) ? [typed] : typed;
  }
}
