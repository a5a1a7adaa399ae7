import { AicError } from '@aic/plugin-sdk';
import { useSecret } from '../../audit/use-secret.ts';
import { headerValue, listedHeaders, urlAuthorization } from '../../effects/http/headers.ts';
import type { Services } from '../../registry/services.ts';
import { settingOf, type HttpProvider } from '../provider/provider.ts';
import { vendorAt } from '../provider/vendors.ts';

/** The headers that the config gives a provider: its key, then its own `headers`, which may replace it. */
export async function credentialHeaders(services: Services, provider: HttpProvider): Promise<Record<string, string>> {
  const { name, type, url, settings } = provider;
  const headers = urlAuthorization(url);
  if (settings.api_key) {
    const setting = settingOf(name, 'api_key');
    const key = headerValue(await useSecret(services, settings.api_key, setting), setting);
    if (type === 'Anthropic') headers['x-api-key'] = key;
    else headers.authorization = `Bearer ${key}`;
  }
  Object.assign(headers, await listedHeaders(services, ['llm', 'providers', name], settings.headers));
  if (Object.keys(headers).length === 0 && vendorAt(url)) {
    throw new AicError('llm.auth', `Provider "${name}" has no API key, which ${url.host} needs.`, {
      hint: `Run aic config, or: aic config set ${settingOf(name, 'api_key')} env:NAME`,
    });
  }
  return headers;
}
