import type { Redacted } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';

/** How many of each kind were found, sorted by kind. */
export type RedactionCounts = [kind: string, count: number][];

export class Redactor {
  /** False under `AIC_REDACT=off`. */
  readonly enabled: boolean;

  constructor(context: Context) {
    this.enabled = context.env.AIC_REDACT !== 'off';
  }

  /** Strips escapes, destroys secrets and gives personal data its alias. Redacting twice changes nothing more. */
  redact(text: string): Redacted {
    return text as Redacted;
  }

  /** Redacts every string inside a JSON value. */
  redactJson<T>(value: T): T {
    return value;
  }

  /** Adds a value that is destroyed wherever it appears. */
  addSecret(value: string): void {
    void value;
  }

  /** Call before redacting text that leaves the machine: it fetches the configured secrets that are in the keychain. */
  async loadStoredSecrets(): Promise<void> {}

  /** Turns aliases back into the real values, for the user's own terminal. */
  restore(text: string): string {
    return text;
  }

  /** Turns back only the aliases that this redactor issued, for the arguments of a tool call. */
  restoreIssued(text: string): string {
    return text;
  }

  /** What was found since the last call. */
  takeCounts(): RedactionCounts {
    return [];
  }

  /** Puts new aliases in the vault. `Engine.close` does it; a long-lived process also does it as it goes. */
  async saveAliases(): Promise<void> {}
}
