import { unescape } from 'node:querystring';
import { AicError } from '@aic/plugin-sdk';
import { useSecret } from '../../audit/use-secret.ts';
import { secretSource } from '../../config/secrets.ts';
import type { Services } from '../../registry/services.ts';
import { invalidSetting, settingOf, type HttpProvider } from '../provider/provider.ts';
import { vendorAt } from '../provider/vendors.ts';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[ -~]*$/;

/** The headers that the config gives a provider: its key, then its own `headers`, which may replace it. */
export async function credentialHeaders(services: Services, provider: HttpProvider): Promise<Record<string, string>> {
  const { name, type, url, settings } = provider;
  const headers: Record<string, string> = {};
  if (url.username || url.password) {
    headers.authorization = `Basic ${Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64')}`;
  }
  if (settings.api_key) {
    const setting = settingOf(name, 'api_key');
    const key = headerValue(await useSecret(services, settings.api_key, setting), setting);
    if (type === 'Anthropic') headers['x-api-key'] = key;
    else headers.authorization = `Bearer ${key}`;
  }
  for (const [header, reference] of Object.entries(settings.headers ?? {})) {
    const setting = settingOf(name, 'headers', header);
    if (!HEADER_NAME.test(header)) {
      throw invalidSetting(`${setting} is not a header's name.`, 'Use letters, digits and dashes, with no colon.');
    }
    // A literal may be an ordinary word, which must not vanish from prompts. The redactor judges those itself.
    const value = secretSource(reference) === 'literal' ? reference : await useSecret(services, reference, setting);
    headers[header.toLowerCase()] = headerValue(value, setting);
  }
  if (Object.keys(headers).length === 0 && vendorAt(url)) {
    throw new AicError('llm.auth', `Provider "${name}" has no API key, which ${url.host} needs.`, {
      hint: `Run aic config, or: aic config set ${settingOf(name, 'api_key')} env:NAME`,
    });
  }
  return headers;
}

function headerValue(raw: string, setting: string): string {
  // A key that was pasted, or read from a file, often ends in a newline.
  const value = raw.trim();
  if (HEADER_VALUE.test(value)) return value;
  throw invalidSetting(
    `${setting} holds a line break, or a character that is invisible or not ASCII.`,
    'Copy it again from where it was issued.',
  );
}
