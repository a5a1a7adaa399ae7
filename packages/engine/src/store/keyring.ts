import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { readKeyringFile, readOrCreateKeyringFile, START_AFRESH, unwrapKey, type KeyringFile } from './keyring-file.ts';
import { masterKeyPlace } from './master-key.ts';

export interface OpenKeyring {
  file: KeyringFile;
  master: Buffer;
  key(id: string): Buffer | undefined;
}

/** Opens `keys.json` as it is now. It keeps the master key between calls, since the keychain is slow to ask. */
export class Keyring {
  readonly #context: Context;
  #masters: Buffer[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  /** Makes the keyring on first use. */
  open(): OpenKeyring {
    return this.#unlock(readOrCreateKeyringFile(this.#context.paths));
  }

  openIfPresent(): OpenKeyring | undefined {
    const file = readKeyringFile(this.#context.paths);
    return file && this.#unlock(file);
  }

  #unlock(file: KeyringFile): OpenKeyring {
    const place = masterKeyPlace(this.#context, file.master_key, file.id);
    const fits = (candidate: Buffer): boolean => unwrapKey(candidate, 'aliases', file.keys.aliases) !== undefined;
    const master = this.#masters.find(fits) ?? (this.#masters = place.read()).find(fits);
    if (master) {
      const key = (id: string): Buffer | undefined => unwrapKey(master, id, file.keys[id] ?? '');
      return { file, master, key };
    }
    // A whole rotation may have passed between reading the file and reading the key.
    const latest = readKeyringFile(this.#context.paths);
    if (latest && latest.keys.aliases !== file.keys.aliases) return this.#unlock(latest);
    const fault = this.#masters.length === 0 ? 'is missing' : 'is not the one that the data was sealed with';
    throw new AicError('vault.locked', `The master key ${place.name} ${fault}.`, {
      hint: `Put the key back to read aliases, saved chats and confidential incidents; clear data needs no key. ${START_AFRESH}`,
    });
  }
}
