import type { Context } from '../config/context.ts';
import type { Config } from '../config/schema.ts';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { trustedHash } from './trust-store.ts';
import { readWorkspaceFile } from './workspace-file.ts';

/** The user's config with the workspace's `.aic.toml`: what tightens always, and what loosens once it is trusted. */
export function workspaceConfig(context: Context): Config {
  const file = readWorkspaceFile(context);
  if (!file) return context.config;

  const accepted = trustedHash(context.paths, file.path);
  const trusted = accepted === file.sha256;
  if (file.ignored.length > 0) {
    context.warn(stripEscapes(`${file.path}: a workspace cannot set ${file.ignored.join(', ')}. Ignored.`));
  }
  if (!trusted && file.loosening.length > 0) {
    const state = accepted === undefined ? 'is not trusted' : 'has changed since it was trusted';
    const keys = file.loosening.map(({ key }) => key).join(', ');
    context.warn(stripEscapes(`${file.path} ${state}, so aic ignores its ${keys}. Read it, then run \`aic trust\`.`));
  }

  const merged: Record<string, Record<string, string[] | undefined> | undefined> = {};
  for (const { key, values } of [...file.tightening, ...(trusted ? file.loosening : [])]) {
    const [name, list] = key.split('.') as ['policy' | 'sandbox', string];
    const table = (merged[name] ??= { ...context.config[name] } as Record<string, string[] | undefined>);
    table[list] = [...(table[list] ?? []), ...values];
  }
  return { ...context.config, ...merged };
}
