import { AicError } from '@aic/plugin-sdk';
import type { Context } from './context.ts';

export type SecretSource = 'env' | 'keychain' | 'literal';

export function secretSource(reference: string): SecretSource {
  if (reference.startsWith('env:')) return 'env';
  return reference.startsWith('keychain:') ? 'keychain' : 'literal';
}

/** The value behind a configured secret: a literal, `env:NAME` or `keychain:ACCOUNT`. */
export async function resolveSecret(context: Context, reference: string): Promise<string> {
  const source = secretSource(reference);
  if (source === 'literal') return reference;
  const name = reference.slice(`${source}:`.length);
  if (name === '') {
    throw new AicError('secret.unnamed', `The config has a secret written as "${reference}", with no name after it.`, {
      hint: 'Write it as env:NAME or keychain:ACCOUNT.',
      exitCode: 2,
    });
  }
  return source === 'env' ? fromEnvironment(context, name) : fromKeychain(context, name);
}

function fromEnvironment({ env }: Context, name: string): string {
  const value = env[name];
  if (value) return value;
  throw new AicError('secret.missing', `The config takes a secret from $${name}, which is not set.`, {
    hint: `Export ${name}, or change the setting.`,
  });
}

async function fromKeychain(context: Context, account: string): Promise<string> {
  const { readKeychain } = await import('./keychain.ts');
  const value = await readKeychain(context, account);
  if (value) return value;
  throw new AicError('secret.missing', `The config takes a secret from keychain:${account}, which has no entry.`, {
    hint: 'Put the secret itself in that setting and run `aic migrate-keys`, or use env:NAME.',
  });
}
