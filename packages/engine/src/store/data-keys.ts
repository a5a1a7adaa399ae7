import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import {
  keyringPath,
  readKeyringFile,
  supersedeKeyringFile,
  withVaultLock,
  wrapKey,
  writeKeyringFile,
} from './keyring-file.ts';
import { Keyring, type OpenKeyring } from './keyring.ts';
import { seal, unseal } from './sealing.ts';

/** The colon keeps these apart from the keyring's own two keys. */
const KEY_ID = /^[a-z-]+:[\w.-]+$/;
const SEALED = /sealed:1:([a-z-]+:[\w.-]+):([\w-]+)/g;

export interface DataKey {
  /** One word of ASCII, which names its key. */
  seal(text: string): string;
  unseal(sealed: string): string;
}

/** The key of one chat or incident, such as `chat:ID`, made on first use. It stays good through a rotation. */
export function dataKey(context: Context, id: string): Promise<DataKey> {
  return new DataKeys(context).open(id);
}

/** Needs no master key, so it works when that is lost. */
export async function destroyDataKey({ paths }: Context, id: string): Promise<void> {
  checkId(id);
  if (readKeyringFile(paths)?.keys[id] === undefined) return;
  await withVaultLock(paths, () => {
    const file = readKeyringFile(paths);
    if (file && Reflect.deleteProperty(file.keys, id)) supersedeKeyringFile(paths, file);
  });
}

export function sealedWordsIn(text: string): string[] {
  return text.match(SEALED) ?? [];
}

/** For many keys in one run: the master key is fetched once. */
export class DataKeys {
  readonly #context: Context;
  readonly #keyring: Keyring;
  readonly #known = new Map<string, Buffer>();
  #lastRead: OpenKeyring | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#keyring = new Keyring(context);
  }

  async open(id: string): Promise<DataKey> {
    checkId(id);
    const key = this.#keyring.open().key(id) ?? (await withVaultLock(this.#context.paths, () => this.#create(id)));
    this.#known.set(id, key);
    return {
      seal: (text) => `sealed:1:${id}:${seal(key, id, Buffer.from(text)).toString('base64url')}`,
      unseal: (sealed) => this.unseal(sealed),
    };
  }

  /** Makes no key. */
  unseal(sealed: string): string {
    const [, id, body] = new RegExp(`^${SEALED.source}$`).exec(sealed) ?? [];
    if (id === undefined || body === undefined) throw unreadable('Sealed text is damaged.');
    const key =
      this.#known.get(id) ?? this.#lastRead?.key(id) ?? (this.#lastRead = this.#keyring.openIfPresent())?.key(id);
    if (!key) throw unreadable(`The key of ${id} is not in ${keyringPath(this.#context.paths)}.`);
    this.#known.set(id, key);
    try {
      return unseal(key, id, Buffer.from(body, 'base64url')).toString();
    } catch {
      throw unreadable(`Text of ${id} is damaged, or was sealed with a key that is lost.`);
    }
  }

  #create(id: string): Buffer {
    const keyring = this.#keyring.open();
    const raced = keyring.key(id);
    if (raced) return raced;
    keyring.file.keys[id] = wrapKey(keyring.master, id);
    writeKeyringFile(this.#context.paths, keyring.file);
    return this.#create(id);
  }
}

function checkId(id: string): void {
  if (!KEY_ID.test(id)) throw new Error(`"${id}" is no data key id: write it as kind:name.`);
}

function unreadable(message: string): AicError {
  return new AicError('vault.unreadable', message, {
    hint: 'Restore the data and the keys from one backup. Clear data needs no key.',
  });
}
