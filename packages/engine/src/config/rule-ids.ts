import { isTable } from './toml-keys.ts';

/** TOML reads an unquoted `disk.full = 80` as a table, `disk`. Among the thresholds it means the rule `disk.full`. */
export function withWholeRuleIds(settings: Record<string, unknown>): Record<string, unknown> {
  const { diagnose } = settings;
  if (!isTable(diagnose) || !isTable(diagnose.thresholds)) return settings;
  const thresholds = Object.fromEntries(dottedEntries(diagnose.thresholds, ''));
  return { ...settings, diagnose: { ...diagnose, thresholds } };
}

function dottedEntries(table: Record<string, unknown>, prefix: string): [string, unknown][] {
  return Object.entries(table).flatMap<[string, unknown]>(([key, value]) =>
    isTable(value) ? dottedEntries(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}
