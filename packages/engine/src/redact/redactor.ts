import type { OutputLine, Redacted } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { secretSettings } from '../config/secret-settings.ts';
import { systemReason } from '../config/system-error.ts';
import { isTable } from '../config/toml-keys.ts';
import { Aliases } from './aliases.ts';
import { findEmails, findIpv4, findIpv6 } from './finders/addresses.ts';
import { findNamedSecrets } from './finders/named-secrets.ts';
import { findPersonalNumbers } from './finders/personal-numbers.ts';
import { findPlacedSecrets } from './finders/placed-secrets.ts';
import { secrecyOf } from './finders/secret-names.ts';
import { userPatternFinder } from './finders/user-patterns.ts';
import { findVendorTokens } from './finders/vendor-tokens.ts';
import { KnownSecrets } from './known-secrets.ts';
import { RedactionStream } from './redaction-stream.ts';
import { MARK, type Finder, type Span } from './span.ts';

/** How many of each kind were found, sorted by kind. */
export type RedactionCounts = [kind: string, count: number][];

/** The one way to `Redacted` text. */
export class Redactor {
  /** False under `AIC_REDACT=off`. */
  readonly enabled: boolean;
  readonly #context: Context;
  readonly #aliases: Aliases;
  readonly #counts = new Map<string, number>();
  #known: KnownSecrets | undefined;
  #userPatterns: Finder | undefined;
  #storedSecrets: Promise<unknown> | undefined;

  constructor(context: Context) {
    this.enabled = context.env.AIC_REDACT?.trim().toLowerCase() !== 'off';
    this.#context = context;
    this.#aliases = new Aliases(context);
  }

  /** Strips escapes, destroys secrets and gives personal data its alias. Every line keeps its number. */
  redact(text: string): Redacted {
    return this.stream().end(text);
  }

  /** For text that arrives in pieces. Wherever they are cut, the result is that of `redact`. */
  stream(): RedactionStream {
    return new RedactionStream(this.enabled ? this.#finders() : undefined, (span, value) => this.#replace(span, value));
  }

  /** Redacts lines as the one text that they come from, since a secret may span several. */
  redactLines(lines: readonly OutputLine[]): OutputLine[] {
    const texts = this.redact(lines.map(({ text }) => text.replaceAll('\n', ' ')).join('\n')).split('\n');
    return lines.map(({ line }, index) => ({ line, text: texts[index] ?? '' }));
  }

  /** Redacts every string inside a JSON value, and destroys those under a secret's name. */
  redactJson<T>(value: T): T {
    return this.#redactMember('', value) as T;
  }

  /** Destroys secrets but leaves personal data, for the user's own terminal. */
  hideSecrets(text: string): string {
    const replace = (span: Span, value: string): string => (span.personal ? value : `${MARK}${span.kind}]`);
    return new RedactionStream(this.enabled ? this.#finders() : undefined, replace).end(text);
  }

  /** Adds a value that is destroyed wherever it appears. */
  addSecret(value: string): void {
    this.#knownSecrets().add(value);
  }

  /** Call before redacting text that leaves the machine: it fetches the configured secrets that are in the keychain. */
  async loadStoredSecrets(): Promise<void> {
    const stored = secretSettings(this.#context.config).filter(({ reference }) => reference.startsWith('keychain:'));
    this.#storedSecrets ??= Promise.all(
      stored.map(async ({ reference }) => {
        const { resolveSecret } = await import('../config/secrets.ts');
        // One that cannot be fetched is reported by whatever needs to use it.
        await resolveSecret(this.#context, reference).then(
          (value) => this.addSecret(value),
          (error: unknown) => this.#context.debug(`${reference}: ${systemReason(error)}`),
        );
      }),
    );
    await this.#storedSecrets;
  }

  /** Turns aliases back into the real values, for the user's own terminal. */
  restore(text: string): string {
    return this.#aliases.restore(text);
  }

  /** Turns back only the aliases that this redactor issued, for the arguments of a tool call. */
  restoreIssued(text: string): string {
    return this.#aliases.restoreIssued(text);
  }

  /** What was found since the last call. */
  takeCounts(): RedactionCounts {
    const counts = [...this.#counts].sort(([a], [b]) => (a < b ? -1 : 1));
    this.#counts.clear();
    return counts;
  }

  /** Puts new aliases in the vault. `Engine.close` does it; a long-lived process also does it as it goes. */
  saveAliases(): Promise<void> {
    return this.#aliases.save();
  }

  #knownSecrets(): KnownSecrets {
    return (this.#known ??= new KnownSecrets(this.#context));
  }

  /** Of two that find the same text, the earlier names its kind. */
  #finders(): Finder[] {
    return [
      findVendorTokens,
      findPlacedSecrets,
      findNamedSecrets,
      (text, spans) => this.#knownSecrets().find(text, spans),
      (this.#userPatterns ??= userPatternFinder(this.#context)),
      findEmails,
      findIpv6,
      findIpv4,
      findPersonalNumbers,
    ];
  }

  #replace({ kind, personal }: Span, value: string): string {
    this.#counts.set(kind, (this.#counts.get(kind) ?? 0) + 1);
    return personal ? this.#aliases.aliasFor(kind, value) : `${MARK}${kind}]`;
  }

  #redactMember(name: string, value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#redactMember(name, item));
    if (isTable(value))
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.#redactMember(key, member)]));
    if (typeof value !== 'string') return value;
    return this.enabled && value !== '' && secrecyOf(name) === 'strong' ? `${MARK}secret]` : this.redact(value);
  }
}
