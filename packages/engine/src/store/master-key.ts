import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { AicError, isAicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { deleteFromKeychain, readKeychainSync, writeKeychain } from '../config/keychain.ts';
import type { Paths } from '../config/paths.ts';
import { readIfPresent, readOrCreate, removeLeftovers, writePrivateFile } from './private-files.ts';
import { KEY_BYTES } from './sealing.ts';

export type MasterKeyStore = 'file' | 'keychain';

/** Where the master key is kept, in hex. In the middle of a rotation there are two, the new one first. */
export interface MasterKeyPlace {
  /** For messages: a path, or `keychain:ACCOUNT`. */
  name: string;
  read(): Buffer[];
  write(keys: readonly Buffer[]): void | Promise<void>;
  remove(): void | Promise<void>;
}

/** It lives with the config, apart from the data that it protects. */
export function masterKeyFile(paths: Paths): string {
  return join(paths.configDir, 'master.key');
}

/** One keychain may serve several homes, so an entry is named for its keyring. */
export function masterKeyPlace(context: Context, store: MasterKeyStore, keyringId: string): MasterKeyPlace {
  if (store === 'file') return filePlace(context.paths);
  const account = `master_key-${keyringId}`;
  return {
    name: `keychain:${account}`,
    read: () => keysIn(fromKeychain(context, account)),
    write: (keys) => writeKeychain(context, account, asText(keys)),
    remove: () => deleteFromKeychain(context, account),
  };
}

/** Undefined if the file is there and holds no key. */
export function readOrCreateMasterKey(paths: Paths): Buffer | undefined {
  return keysIn(readOrCreate(masterKeyFile(paths), () => asText([randomBytes(KEY_BYTES)])).toString())[0];
}

/** The keychain's own hints are about secrets in the config, and this key cannot be given there. */
function fromKeychain(context: Context, account: string): string | undefined {
  try {
    return readKeychainSync(context, account);
  } catch (error) {
    if (!isAicError(error)) throw error;
    throw new AicError(error.code, error.message, {
      hint: 'It holds the master key. In a session where it is on and unlocked, "aic keys rotate --store file" moves the key to a file.',
    });
  }
}

function filePlace(paths: Paths): MasterKeyPlace {
  const file = masterKeyFile(paths);
  return {
    name: file,
    read: () => keysIn(readIfPresent(file)?.toString()),
    write(keys) {
      writePrivateFile(file, asText(keys));
      removeLeftovers(file);
    },
    remove: () => rmSync(file, { force: true }),
  };
}

function keysIn(text = ''): Buffer[] {
  return (text.match(/[0-9a-f]{64}/gi) ?? []).map((hex) => Buffer.from(hex, 'hex'));
}

function asText(keys: readonly Buffer[]): string {
  return keys.map((key) => `${key.toString('hex')}\n`).join('');
}
