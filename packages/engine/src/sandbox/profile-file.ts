import { dirname } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import { Type } from '@sinclair/typebox';
import { Ajv } from 'ajv';
import type { Context } from '../config/context.ts';
import { sandbox, type SandboxSettings } from '../config/sections/sandbox.ts';
import { parseToml, readTomlText } from '../config/toml-file.ts';
import { mergeSettings, resolveSettings, type Settings } from './settings.ts';

/** The keys may stand alone or under `[sandbox]`. A misspelt one is an error, since it could be a `deny`. */
export function readProfileFile(context: Context, file: string): Settings {
  const text = readTomlText(file);
  if (text === undefined) {
    throw new AicError('sandbox.no-profile', `There is no profile file ${file}.`, {
      hint: 'Give --append-profile the path of a TOML file with the [sandbox] keys.',
      exitCode: 2,
    });
  }
  const closed = { additionalProperties: false };
  const inner = Type.Optional(Type.Object(sandbox.properties, closed));
  const schema = Type.Object({ ...sandbox.properties, sandbox: inner }, closed);
  const written = parseToml(file, text, new Ajv().compile<SandboxSettings & { sandbox?: SandboxSettings }>(schema));
  return mergeSettings([written, written.sandbox].map((table) => resolveSettings(context, table, dirname(file))));
}
