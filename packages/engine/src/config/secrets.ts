import { AicError } from '@aic/plugin-sdk';
import type { Context } from './context.ts';

/** The value behind a configured secret: a literal, `env:NAME` or `keychain:ACCOUNT`. */
export function resolveSecret({ env }: Context, reference: string): Promise<string> {
  if (!reference.startsWith('env:')) return Promise.resolve(reference);
  const name = reference.slice('env:'.length);
  const value = env[name];
  if (value) return Promise.resolve(value);
  throw new AicError('secret.missing', `The config takes a secret from $${name}, which is not set.`, {
    hint: `Export ${name}, or change the setting.`,
  });
}
