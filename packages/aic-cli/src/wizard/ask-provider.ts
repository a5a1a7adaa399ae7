import type { Environment } from '@aic/engine/config/paths';
import { secretSource } from '@aic/engine/config/secrets';
import type { ProviderConfig } from '@aic/engine/config/sections/llm';
import { requestUrl } from '@aic/engine/llm/provider/endpoint';
import type { HttpType } from '@aic/engine/llm/provider/provider';
import { vendorAt } from '@aic/engine/llm/provider/vendors';
import type { Preset } from './presets.ts';
import type { Questions } from './questions.ts';

/** The provider's whole table after the user's answers. `current` gives the defaults, and what is not asked about. */
export async function askProvider(
  ask: Questions,
  env: Environment,
  preset: Preset,
  current: ProviderConfig,
): Promise<ProviderConfig> {
  const { type } = preset;
  if (type === 'CliBackend') {
    return { ...current, provider_type: type, cli_path: await ask.text('Program', current.cli_path ?? preset.program) };
  }

  const before = current.endpoint ?? preset.endpoint;
  const endpoint = await ask.text('Endpoint', before, (answer) =>
    requestUrl(answer, type) ? true : 'Give a URL that starts with http:// or https://.',
  );
  // Credentials stay with the server that they were given for.
  const kept = sameServer(endpoint, before, type) ? current : { ...current, api_key: undefined, headers: undefined };
  const url = requestUrl(endpoint, type);
  const atVendor = url !== undefined && vendorAt(url) !== undefined;
  const exported = atVendor && preset.keyVariable && env[preset.keyVariable] ? `env:${preset.keyVariable}` : undefined;
  const api_key = await askKey(ask, kept.api_key ?? exported, atVendor);
  const model = await ask.text('Model', current.model ?? preset.model);
  return { ...kept, provider_type: type, endpoint, api_key, model };
}

async function askKey(ask: Questions, offered: string | undefined, required: boolean): Promise<string | undefined> {
  const shown = offered !== undefined && secretSource(offered) === 'literal' ? 'the same key' : offered;
  const onEnter = shown ?? (required ? undefined : 'none');
  const key = await ask.secret(`API key, or env:NAME${onEnter ? ` (Enter for ${onEnter})` : ''}`, (answer) => {
    if (answer === '') return onEnter ? true : 'This provider needs a key.';
    if (/^\$\{?\w+\}?$/.test(answer)) return 'To use a variable, write env:NAME.';
    return /^[!-~]+$/.test(answer) ? true : 'A key has no spaces, and only ASCII characters.';
  });
  return key || offered;
}

function sameServer(endpoint: string, before: string | undefined, type: HttpType): boolean {
  return requestUrl(endpoint, type)?.origin === requestUrl(before ?? '', type)?.origin;
}
