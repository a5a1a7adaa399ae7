import type { Redacted } from './redacted.ts';

/** What aic hands to a plugin's code. */
export interface Host {
  readonly cwd: string;
  /** The table of `config.toml` at a dotted key, or undefined if the user has none. */
  config(key: string): unknown;
  /** The value behind a configured secret: a literal, `env:NAME` or `keychain:ACCOUNT`. */
  secret(reference: string): Promise<string>;
  redact(text: string): Promise<Redacted>;
  readonly log: {
    /** Shown to the user once, on stderr. */
    warn(message: string): void;
    /** Shown with `AIC_DEBUG=1`. */
    debug(message: string): void;
  };
}
