import { matchesSchema } from './compiled-schema.ts';
import type { Config } from './schema.ts';
import { parseToml, readTomlText } from './toml-file.ts';

/** No file means no settings. A file that is wrong stops the command: it never falls back to defaults. */
export function loadConfig(file: string): Config {
  const text = readTomlText(file);
  return text === undefined ? {} : parseToml(file, text, matchesSchema);
}
