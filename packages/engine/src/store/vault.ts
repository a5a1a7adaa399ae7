import { join } from 'node:path';
import type { Context } from '../config/context.ts';
import type { Paths } from '../config/paths.ts';
import { keyringPath, vaultFolder, withVaultLock } from './keyring-file.ts';
import { Keyring } from './keyring.ts';
import { readIfPresent, writePrivateFile } from './private-files.ts';
import { seal, unseal } from './sealing.ts';

const SHARDS = '0123456789abcdef';

type Shard = Map<string, { value: string; added_at: string }>;
type AliasTest = (alias: string, addedAt: Date) => boolean;

/** The real value behind each alias, encrypted. Aliases end in a hex digit, which names the file that holds them. */
export class Vault {
  /** Aliases are made with this, so it outlives a rotation. */
  readonly aliasKey: Buffer;
  readonly #paths: Paths;
  readonly #keyring: Keyring;
  readonly #shards = new Map<string, Shard>();

  /** Makes the keys on first use. Throws if they can be neither read nor made. */
  constructor(context: Context) {
    this.#paths = context.paths;
    this.#keyring = new Keyring(context);
    this.aliasKey = this.#key('aliases');
  }

  get(alias: string): string | undefined {
    const name = alias.slice(-1);
    return (this.#shards.get(name) ?? this.#read(name)).get(alias)?.value;
  }

  async add(entries: readonly (readonly [alias: string, value: string])[]): Promise<void> {
    // Another process may have added or purged some since they were read.
    if (entries.length > 0) this.#shards.clear();
    const fresh = entries.filter(([alias]) => this.get(alias) === undefined);
    if (fresh.length === 0) return;
    const added_at = new Date().toISOString();
    await withVaultLock(this.#paths, () => {
      for (const name of new Set(fresh.map(([alias]) => alias.slice(-1)))) {
        const shard = this.#read(name);
        for (const [alias, value] of fresh) if (alias.endsWith(name)) shard.set(alias, { value, added_at });
        this.#write(name, shard);
      }
    });
  }

  some(matches: AliasTest): boolean {
    return Array.from(SHARDS).some((name) => aliasesWhere(this.#read(name), matches).length > 0);
  }

  drop(isUnwanted: AliasTest): Promise<void> {
    return withVaultLock(this.#paths, () => {
      for (const name of SHARDS) {
        const shard = this.#read(name);
        const unwanted = aliasesWhere(shard, isUnwanted);
        for (const alias of unwanted) shard.delete(alias);
        if (unwanted.length > 0) this.#write(name, shard);
      }
    });
  }

  /** Never kept: after `aic purge --all`, a process that is still running must use the new keyring's. */
  #key(id: 'aliases' | 'vault'): Buffer {
    const key = this.#keyring.open().key(id);
    if (!key) throw new Error(`${keyringPath(this.#paths)} has lost its ${id} key`);
    return key;
  }

  #read(name: string): Shard {
    const sealed = readIfPresent(this.#file(name));
    const text = sealed ? unseal(this.#key('vault'), name, sealed).toString() : '{}';
    const shard = new Map(Object.entries(JSON.parse(text) as object)) as Shard;
    this.#shards.set(name, shard);
    return shard;
  }

  #write(name: string, shard: Shard): void {
    const text = JSON.stringify(Object.fromEntries(shard));
    writePrivateFile(this.#file(name), seal(this.#key('vault'), name, Buffer.from(text)));
  }

  #file(name: string): string {
    return join(vaultFolder(this.#paths), `aliases-${name}.bin`);
  }
}

function aliasesWhere(shard: Shard, matches: AliasTest): string[] {
  return [...shard].filter(([alias, { added_at }]) => matches(alias, new Date(added_at))).map(([alias]) => alias);
}
