import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import type { Paths } from '../config/paths.ts';
import { isTable } from '../config/toml-keys.ts';
import { withFileLock } from './file-lock.ts';
import { masterKeyFile, readOrCreateMasterKey, type MasterKeyStore } from './master-key.ts';
import { readIfPresent, readOrCreate, removeLeftovers, writePrivateFile } from './private-files.ts';
import { KEY_BYTES, seal, unseal } from './sealing.ts';

export const START_AFRESH = 'To give up what is sealed and start with new keys, run `aic keys reset`.';

/** `keys.json`. Every key in it is wrapped by the master key, so one rename completes a rotation. */
export interface KeyringFile {
  version: 1;
  /** Random, and the same through rotations. */
  id: string;
  master_key: MasterKeyStore;
  /** `aliases` makes them, `vault` seals their values, and the rest are data keys. */
  keys: { aliases: string; vault: string } & Record<string, string>;
}

export function vaultFolder(paths: Paths): string {
  return join(paths.state, 'vault');
}

export function keyringPath(paths: Paths): string {
  return join(vaultFolder(paths), 'keys.json');
}

/** Held by whatever changes the keyring or the vault. Readers need no lock. */
export function withVaultLock<T>(paths: Paths, work: () => T | Promise<T>): Promise<T> {
  return withFileLock(join(vaultFolder(paths), '.lock'), () => work());
}

export function readKeyringFile(paths: Paths): KeyringFile | undefined {
  const bytes = readIfPresent(keyringPath(paths));
  return bytes && parse(paths, bytes);
}

export function readOrCreateKeyringFile(paths: Paths): KeyringFile {
  return parse(
    paths,
    readOrCreate(keyringPath(paths), () => JSON.stringify(newKeyring(paths))),
  );
}

export function writeKeyringFile(paths: Paths, file: KeyringFile): void {
  writePrivateFile(keyringPath(paths), JSON.stringify(file));
}

/** For a change that gives up a key, which must not live on in what a killed write left behind. */
export function supersedeKeyringFile(paths: Paths, file: KeyringFile): void {
  writeKeyringFile(paths, file);
  removeLeftovers(keyringPath(paths));
}

export function wrapKey(master: Buffer, id: string, key: Buffer = randomBytes(KEY_BYTES)): string {
  return seal(master, id, key).toString('base64');
}

/** Undefined if it was wrapped by another master key, or changed since. */
export function unwrapKey(master: Buffer, id: string, wrapped: string): Buffer | undefined {
  try {
    return unseal(master, id, Buffer.from(wrapped, 'base64'));
  } catch {
    return undefined;
  }
}

function newKeyring(paths: Paths): KeyringFile {
  const master = readOrCreateMasterKey(paths);
  if (!master) throw damaged(masterKeyFile(paths));
  const keys = { aliases: wrapKey(master, 'aliases'), vault: wrapKey(master, 'vault') };
  return { version: 1, id: randomBytes(6).toString('hex'), master_key: 'file', keys };
}

function parse(paths: Paths, bytes: Buffer): KeyringFile {
  let file: unknown;
  try {
    file = JSON.parse(bytes.toString());
  } catch {
    throw damaged(keyringPath(paths));
  }
  if (!isTable(file) || file.version !== 1 || !isTable(file.keys)) throw damaged(keyringPath(paths));
  return file as unknown as KeyringFile;
}

function damaged(path: string): AicError {
  return new AicError('vault.damaged', `${path} is damaged, or was written by a later aic.`, {
    hint: `Restore it from a backup. ${START_AFRESH}`,
  });
}
