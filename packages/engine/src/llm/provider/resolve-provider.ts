import { basename, resolve } from 'node:path';
import type { Context } from '../../config/context.ts';
import { invalidSetting } from '../../config/invalid-setting.ts';
import type { ProviderConfig } from '../../config/sections/llm.ts';
import { defaultContextTokens } from './context-window.ts';
import { isLocal, requestUrl } from './endpoint.ts';
import { settingOf, type CliProvider, type Prices, type Provider, type ProviderType } from './provider.ts';
import { vendorAt, VENDORS } from './vendors.ts';

const CONNECT_TIMEOUT_SECS = 10;
const TIMEOUT_SECS = { hosted: 120, local: 600, cli: 300 };
// A longer timer would overflow, and fire at once.
const MAX_TIMEOUT_SECS = 2_000_000;
const CLI_CONTEXT_TOKENS = 32_000;

export function resolveProvider(context: Context, name: string): Provider {
  const { llm = {} } = context.config;
  const settings = llm.providers?.[name] ?? {};
  const type = providerType(name, settings);
  if (type === undefined) {
    throw invalidSetting(
      `${settingOf(name)} has no provider_type, endpoint or cli_path.`,
      'Run aic config, or set provider_type to OpenAiCompatible, Groq, Anthropic or CliBackend.',
    );
  }
  if (type === 'CliBackend') return resolveCli(context, name, settings);

  const url = requestUrl(settings.endpoint || VENDORS[type].endpoint, type);
  if (!url) {
    throw invalidSetting(
      `${settingOf(name, 'endpoint')} is not an http:// or https:// URL.`,
      'Write it like http://localhost:11434/v1 or https://api.openai.com/v1.',
    );
  }
  const model = settings.model || VENDORS[type].model;
  return {
    name,
    type,
    url,
    model,
    settings,
    contextTokens: settings.context_tokens ?? defaultContextTokens(name, url, model),
    connectTimeoutSecs: timeout(llm.connect_timeout_secs, CONNECT_TIMEOUT_SECS),
    timeoutSecs: timeout(llm.request_timeout_secs, isLocal(url) ? TIMEOUT_SECS.local : TIMEOUT_SECS.hosted),
    prices: pricesOf(settings, vendorAt(url)?.prices[model]),
  };
}

function resolveCli({ config, paths }: Context, name: string, settings: ProviderConfig): CliProvider {
  const path = (settings.cli_path ?? '').replace(/^~(?=\/)/, () => paths.home);
  if (path === '') {
    throw invalidSetting(`${settingOf(name, 'cli_path')} is not set.`, 'Set it to the program to run, such as claude.');
  }
  return {
    name,
    type: 'CliBackend',
    // Never from the working folder, which may be a stranger's repository.
    program: path.includes('/') ? resolve(paths.configDir, path) : path,
    model: settings.model || basename(path),
    settings,
    contextTokens: settings.context_tokens ?? CLI_CONTEXT_TOKENS,
    timeoutSecs: timeout(config.llm?.request_timeout_secs, TIMEOUT_SECS.cli),
    prices: pricesOf(settings),
  };
}

/** With nothing to go by there is no default: it would send somebody else's key to OpenAI. */
export function providerType(
  name: string,
  { provider_type, cli_path, endpoint }: ProviderConfig,
): ProviderType | undefined {
  if (provider_type) return provider_type;
  if (cli_path) return 'CliBackend';
  if (name === 'anthropic' || /\/v1\/messages\b|\/\/api\.anthropic\.com/.test(endpoint ?? '')) return 'Anthropic';
  if (name === 'groq') return 'Groq';
  return name === 'openai' || endpoint ? 'OpenAiCompatible' : undefined;
}

function pricesOf(settings: ProviderConfig, listed?: Prices): Prices | undefined {
  const input = settings.input_price_per_million ?? listed?.input;
  const output = settings.output_price_per_million ?? listed?.output;
  return input === undefined || output === undefined ? undefined : { input, output };
}

function timeout(configured: number | undefined, usual: number): number {
  return Math.min(configured ?? usual, MAX_TIMEOUT_SECS);
}
