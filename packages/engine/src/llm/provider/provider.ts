import type { ProviderConfig } from '../../config/sections/llm.ts';
import { dottedKey } from '../../config/toml-keys.ts';

export type ProviderType = NonNullable<ProviderConfig['provider_type']>;
export type HttpType = Exclude<ProviderType, 'CliBackend'>;

/** US dollars per million tokens. */
export interface Prices {
  input: number;
  output: number;
}

interface Common {
  name: string;
  model: string;
  contextTokens: number;
  timeoutSecs: number;
  prices: Prices | undefined;
  /** Its table in the config, as written. */
  settings: ProviderConfig;
}

export interface HttpProvider extends Common {
  type: HttpType;
  url: URL;
  connectTimeoutSecs: number;
}

export interface CliProvider extends Common {
  type: 'CliBackend';
  program: string;
}

/** A configured provider with its defaults filled in. */
export type Provider = HttpProvider | CliProvider;

/** Where requests go, without the parts of a URL that may hold a secret. */
export function addressOf(provider: Provider): string {
  return provider.type === 'CliBackend' ? provider.program : provider.url.origin + provider.url.pathname;
}

export function costOf({ prices }: Provider, inputTokens: number, outputTokens: number): number | null {
  return prices ? (inputTokens * prices.input + outputTokens * prices.output) / 1e6 : null;
}

/** The dotted key of one of a provider's settings, as `aic config set` takes it. */
export function settingOf(name: string, ...keys: string[]): string {
  return dottedKey(['llm', 'providers', name, ...keys]);
}
