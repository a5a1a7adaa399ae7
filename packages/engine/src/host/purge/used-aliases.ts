import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../../config/context.ts';
import { errorCode } from '../../config/system-error.ts';
import { aliasesIn } from '../../redact/aliases.ts';
import { DataKeys, sealedWordsIn } from '../../store/data-keys.ts';
import { readIfPresent } from '../../store/private-files.ts';

/** The audit log is never purged, so if it counted, no value that it mentions could ever be forgotten. */
const NOT_DATA = /^(?:audit|vault$)/;

/** Every alias in what aic and its plugins have stored, sealed or not. */
export function usedAliases(context: Context): Set<string> {
  const keys = new DataKeys(context);
  const unsealed = (word: string): string => {
    try {
      return keys.unseal(word);
    } catch {
      // What cannot be read has no use for its aliases.
      return '';
    }
  };
  const used = new Set<string>();
  for (const file of [context.paths.data, context.paths.state].flatMap((folder) => filesBelow(folder, NOT_DATA))) {
    const text = readIfPresent(file)?.toString('latin1') ?? '';
    for (const alias of [text, ...sealedWordsIn(text).map(unsealed)].flatMap(aliasesIn)) used.add(alias);
  }
  return used;
}

function filesBelow(folder: string, skipped?: RegExp): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !skipped?.test(name))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return filesBelow(path);
        return entry.isFile() ? [path] : [];
      });
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw error;
  }
}
