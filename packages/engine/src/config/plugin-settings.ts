import { AicError, type ConfigSection } from '@aic/plugin-sdk';
import type { Context } from './context.ts';
import { readTomlText } from './toml-file.ts';
import { isTable, lineOfKey, splitKey, valueAt } from './toml-keys.ts';

/** A plugin's table, checked against its schema. The checker is slow to load, so a user with no such table is spared it. */
export async function pluginSettings(
  { config, paths }: Context,
  section: ConfigSection,
): Promise<Record<string, unknown>> {
  const table = valueAt(config, splitKey(section.id));
  if (table === undefined) return {};
  const [mismatch] = (await import('./section-mismatches.ts')).sectionMismatches(section, config);
  if (!mismatch) return isTable(table) ? table : {};
  const line = lineOfKey(readTomlText(paths.configFile) ?? '', mismatch.path);
  throw new AicError('config.invalid', `${paths.configFile}, line ${line}: ${mismatch.problem}.`, {
    hint: 'Correct that line.',
    exitCode: 2,
  });
}
