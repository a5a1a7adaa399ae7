import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import { matchesSchema } from '../config/compiled-schema.ts';
import { describeMismatch, parseSyntax, readTomlText } from '../config/toml-file.ts';
import { dottedKey, isTable } from '../config/toml-keys.ts';
import { editToml } from './edit-toml.ts';
import { withFileLock } from './file-lock.ts';
import { writePrivateFile } from './private-files.ts';

/** A key's path and its new value. An undefined value removes the key. */
export type ConfigChange = readonly [path: readonly string[], value: unknown];

/** Changes keys of the config file, all or none, and keeps the rest of it: comments, order and unknown tables. */
export async function setConfigValues(file: string, changes: readonly ConfigChange[]): Promise<void> {
  await withFileLock(join(dirname(file), '.config.lock'), async () => {
    const text = readTomlText(file) ?? '';
    const wanted = parseSyntax(file, text);
    for (const [path, value] of changes) assign(wanted, path, value);
    if (!matchesSchema(wanted)) {
      throw new AicError('config.invalid', `${describeMismatch(matchesSchema, wanted).problem}.`, {
        hint: `${file} was not changed.`,
        exitCode: 2,
      });
    }
    const edited = await editToml(text, wanted);
    if (edited === undefined) {
      const keys = changes.map(([path]) => dottedKey(path)).join(', ');
      throw new AicError('config.uneditable', `${keys} could not be set without disturbing the rest of ${file}.`, {
        hint: 'The file was not changed. Set it in an editor.',
      });
    }
    // The file is often a link into a dotfiles repository, and must stay one.
    writePrivateFile(existsSync(file) ? realpathSync(file) : file, edited);
  });
}

function assign(table: Record<string, unknown>, [key = '', ...rest]: readonly string[], value: unknown): void {
  if (rest.length > 0) {
    if (value === undefined && !isTable(table[key])) return;
    const child = isTable(table[key]) ? table[key] : (Object.create(null) as Record<string, unknown>);
    table[key] = child;
    assign(child, rest, value);
  } else if (value === undefined) {
    Reflect.deleteProperty(table, key);
  } else {
    table[key] = value;
  }
}
