import { createHash } from 'node:crypto';
import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import { matchesSchema } from '../config/compiled-schema.ts';
import type { Context } from '../config/context.ts';
import { parseToml, readTomlText } from '../config/toml-file.ts';
import { findWorkspace } from './workspace.ts';

/** The settings that a workspace may have. Each is a list that is added to the user's own. */
const TIGHTENING = ['policy.deny', 'policy.secret_paths', 'sandbox.deny'];
const LOOSENING = [
  'policy.allow',
  'policy.confirm',
  'policy.hosts',
  'sandbox.enable',
  'sandbox.add_dirs_ro',
  'sandbox.add_dirs',
  'sandbox.env_pass',
];

export interface WorkspaceSetting {
  /** Dotted, such as `policy.allow`. */
  key: string;
  values: string[];
}

export interface WorkspaceFile {
  path: string;
  sha256: string;
  tightening: WorkspaceSetting[];
  loosening: WorkspaceSetting[];
  /** The keys that no workspace may set, trusted or not, and those that are no setting at all. */
  ignored: string[];
}

export function workspaceFilePath(context: Context): string {
  return join(findWorkspace(context.cwd), '.aic.toml');
}

/** Throws if the file is broken: carrying on without it would drop its deny rules. */
export function readWorkspaceFile(context: Context): WorkspaceFile | undefined {
  const path = workspaceFilePath(context);
  const text = isPresent(path) ? readTomlText(path) : undefined;
  if (text === undefined) return undefined;

  const entries = Object.entries<unknown>(parseToml(path, text, matchesSchema)).flatMap(
    ([table, content]): [string, unknown][] =>
      table === 'policy' || table === 'sandbox'
        ? Object.entries(content as object).map(([key, value]) => [`${table}.${key}`, value])
        : [[table, content]],
  );
  const settings = (keys: string[]): WorkspaceSetting[] =>
    entries
      .filter(([key]) => keys.includes(key))
      .map(([key, values]) => ({ key, values: values as string[] }))
      .filter(({ values }) => values.length > 0);
  return {
    path,
    sha256: createHash('sha256').update(text).digest('hex'),
    tightening: settings(TIGHTENING),
    loosening: settings(LOOSENING),
    ignored: entries.map(([key]) => key).filter((key) => !TIGHTENING.includes(key) && !LOOSENING.includes(key)),
  };
}

/** A repository could make it a link to a secret, or to a device that never ends. */
function isPresent(path: string): boolean {
  if (!existsSync(path)) return false;
  if (lstatSync(path).isFile()) return true;
  throw new AicError('config.invalid', `${path} is not an ordinary file.`, {
    hint: 'Replace it with one, or remove it.',
    exitCode: 2,
  });
}
