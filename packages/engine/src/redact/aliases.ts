import { hash, randomBytes } from 'node:crypto';
import { isAicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { systemReason } from '../config/system-error.ts';
import { Vault } from '../store/vault.ts';

const KINDS = ['ipv4', 'ipv6', 'email', 'phone', 'resident_number', 'ssn', 'card'];
/** One plain word, so that it passes whole through a model, a shell line and a URL. */
const ALIAS = new RegExp(`(?:${KINDS.join('|')})_[0-9a-f]{12}`, 'g');
/** Past this many in one run, values still get their alias but it cannot be turned back. */
const MAX_REMEMBERED = 50_000;

export function aliasesIn(text: string): string[] {
  return text.match(ALIAS) ?? [];
}

/** The end of a streamed text that more of it could make into an alias. */
export function unfinishedAlias(text: string): string {
  const word = /[a-z][a-z\d_]*$/.exec(text.slice(-32))?.[0] ?? '';
  return KINDS.some((kind) => kind.startsWith(word) || word.startsWith(`${kind}_`)) ? word : '';
}

/** Stable names for personal data, keyed per user, and the way back to the real values. */
export class Aliases {
  readonly #context: Context;
  readonly #aliasOfValue = new Map<string, string>();
  readonly #valueOfAlias = new Map<string, string>();
  readonly #unsaved = new Set<string>();
  #opened: { vault: Vault | undefined; key: string } | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  aliasFor(kind: string, value: string): string {
    const known = this.#aliasOfValue.get(value);
    if (known) {
      // A purge may have taken it from the vault since it was last used.
      this.#unsaved.add(known);
      return known;
    }
    const alias = `${kind}_${hash('sha256', this.#open().key + value).slice(0, 12)}`;
    if (this.#aliasOfValue.size < MAX_REMEMBERED) {
      // A slice would keep the whole of the text that it was cut from in memory.
      const copy = Buffer.from(value).toString();
      this.#aliasOfValue.set(copy, alias);
      this.#valueOfAlias.set(alias, copy);
      this.#unsaved.add(alias);
    }
    return alias;
  }

  restoreIssued(text: string): string {
    return text.replace(ALIAS, (alias) => this.#valueOfAlias.get(alias) ?? alias);
  }

  restore(text: string): string {
    return text.replace(ALIAS, (alias) => this.#valueOfAlias.get(alias) ?? this.#fromVault(alias) ?? alias);
  }

  async save(): Promise<void> {
    const entries = [...this.#unsaved].map((alias) => [alias, this.#valueOfAlias.get(alias) ?? ''] as const);
    this.#unsaved.clear();
    await this.#opened?.vault?.add(entries).catch((error: unknown) => this.#warn(error));
  }

  #fromVault(alias: string): string | undefined {
    try {
      return this.#open().vault?.get(alias);
    } catch (error) {
      this.#warn(error);
      return undefined;
    }
  }

  /** Redaction must hold with no vault, so it then goes on with a key for this run alone. */
  #open(): { vault: Vault | undefined; key: string } {
    if (this.#opened) return this.#opened;
    let vault: Vault | undefined;
    try {
      vault = new Vault(this.#context);
    } catch (error) {
      this.#warn(error);
    }
    return (this.#opened = { vault, key: (vault?.aliasKey ?? randomBytes(32)).toString('hex') });
  }

  #warn(error: unknown): void {
    const hint = isAicError(error) ? ` ${error.hint}` : '';
    this.#context.warn(`The vault cannot be used (${systemReason(error)}), so aliases hold for this run only.${hint}`);
  }
}
