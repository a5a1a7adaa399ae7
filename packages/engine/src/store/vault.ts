import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import type { Paths } from '../config/paths.ts';
import { withFileLock } from './file-lock.ts';
import { masterKeyFile, readMasterKey, readOrCreateMasterKey } from './master-key.ts';
import { readIfPresent, readOrCreate, writePrivateFile } from './private-files.ts';
import { KEY_BYTES, seal, unseal } from './sealing.ts';

/** `keys.json`: each key sealed by the master key, in base64. */
interface KeyFile {
  version: 1;
  alias_key: string;
  data_key: string;
}

/** The real value behind each alias, encrypted. Aliases end in a hex digit, which names the file that holds them. */
export class Vault {
  /** Aliases are made with this, so it outlives any change of the other keys. */
  readonly aliasKey: Buffer;
  readonly #dataKey: Buffer;
  readonly #folder: string;
  readonly #shards = new Map<string, Map<string, string>>();

  /** Makes the keys on first use. Throws if they can be neither read nor made. */
  constructor(paths: Paths) {
    this.#folder = join(paths.state, 'vault');
    const text = readOrCreate(join(this.#folder, 'keys.json'), () => newKeyFile(readOrCreateMasterKey(paths)));
    try {
      const keys = JSON.parse(text.toString()) as KeyFile;
      const master = readMasterKey(paths) ?? Buffer.alloc(0);
      this.aliasKey = unseal(master, 'alias_key', Buffer.from(keys.alias_key, 'base64'));
      this.#dataKey = unseal(master, 'data_key', Buffer.from(keys.data_key, 'base64'));
    } catch (cause) {
      throw new AicError('vault.locked', `${masterKeyFile(paths)} is missing or does not open ${this.#folder}`, {
        hint: `Put the key back, or remove ${this.#folder} to start with new aliases.`,
        cause,
      });
    }
  }

  get(alias: string): string | undefined {
    const name = alias.slice(-1);
    const shard = this.#shards.get(name) ?? this.#read(name);
    return shard.get(alias);
  }

  async add(entries: Iterable<readonly [alias: string, value: string]>): Promise<void> {
    const fresh = [...entries].filter(([alias]) => this.get(alias) === undefined);
    if (fresh.length === 0) return;
    await withFileLock(join(this.#folder, '.lock'), () => {
      for (const name of new Set(fresh.map(([alias]) => alias.slice(-1)))) {
        const shard = this.#read(name);
        for (const [alias, value] of fresh) if (alias.endsWith(name)) shard.set(alias, value);
        writePrivateFile(this.#file(name), seal(this.#dataKey, name, Buffer.from(JSON.stringify([...shard]))));
      }
    });
  }

  #read(name: string): Map<string, string> {
    const sealed = readIfPresent(this.#file(name));
    const shard = new Map(sealed && (JSON.parse(unseal(this.#dataKey, name, sealed).toString()) as [string, string][]));
    this.#shards.set(name, shard);
    return shard;
  }

  #file(name: string): string {
    return join(this.#folder, `aliases-${name}.bin`);
  }
}

function newKeyFile(master: Buffer): string {
  const wrapped = (purpose: string): string => seal(master, purpose, randomBytes(KEY_BYTES)).toString('base64');
  return JSON.stringify({
    version: 1,
    alias_key: wrapped('alias_key'),
    data_key: wrapped('data_key'),
  } satisfies KeyFile);
}
