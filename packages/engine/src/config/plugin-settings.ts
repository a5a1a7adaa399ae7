import { AicError, type ConfigSection } from '@aic/plugin-sdk';
import type { Context } from './context.ts';
import { readTomlText } from './toml-file.ts';
import { isTable, lineOfKey, splitKey, valueAt } from './toml-keys.ts';

/** A plugin's table, checked against its schema. The checker is slow to load, so a user with no such table is spared it. */
export async function pluginSettings<Settings extends object = Record<string, unknown>>(
  { config, paths }: Context,
  section: ConfigSection,
): Promise<Settings> {
  const table = valueAt(config, splitKey(section.id));
  if (table === undefined) return withDefaults(section.schema, {}) as Settings;
  const [mismatch] = (await import('./section-mismatches.ts')).sectionMismatches(section, config);
  if (!mismatch) return withDefaults(section.schema, isTable(table) ? table : {}) as Settings;
  const line = lineOfKey(readTomlText(paths.configFile) ?? '', mismatch.path);
  throw new AicError('config.invalid', `${paths.configFile}, line ${line}: ${mismatch.problem}.`, {
    hint: 'Correct that line.',
    exitCode: 2,
  });
}

/** The config itself is left as the user wrote it. A table that they left out stays out, unless it has a default. */
function withDefaults({ properties }: Record<string, unknown>, table: Record<string, unknown>): object {
  const filled = Object.entries(isTable(properties) ? properties : {}).flatMap(([key, schema]): [string, unknown][] => {
    if (!isTable(schema)) return [];
    const value = table[key] ?? structuredClone(schema.default);
    return value === undefined ? [] : [[key, isTable(value) ? withDefaults(schema, value) : value]];
  });
  return { ...table, ...Object.fromEntries(filled) };
}
