import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { EndpointName } from '@aic/plugin-sdk';
import { invalidSetting } from '../../config/invalid-setting.ts';
import { systemReason } from '../../config/system-error.ts';
import { dottedKey, isTable, valueAt } from '../../config/toml-keys.ts';
import type { Services } from '../../registry/services.ts';
import { endpointHeaders, type Credentials } from './endpoint-headers.ts';

/** A table of the config, ready to be called. */
export interface Endpoint {
  /** The table's dotted key. */
  key: string;
  url: URL;
  headers: Record<string, string>;
  /** The only authorities to trust, where the config names them. */
  ca: string | undefined;
}

interface Settings extends Credentials {
  url?: string;
  ca_file?: string;
}

const TEXT_KEYS = ['url', 'auth', 'username', 'password', 'api_key', 'tenant', 'ca_file'];

export async function openEndpoint(services: Services, name: EndpointName): Promise<Endpoint> {
  const key = dottedKey(name);
  const settings = checked(valueAt(services.config, name), key);
  const url = parseUrl(settings.url, key);
  const ca = settings.ca_file ? readAuthorities(services, settings.ca_file, key) : undefined;
  return { key, url, ca, headers: await endpointHeaders(services, name, settings, url) };
}

/** The table of an outside plugin has not been through aic's schema. */
function checked(table: unknown, key: string): Settings {
  if (!isTable(table)) throw invalidSetting(`The config has no [${key}].`, 'Add that table, with a url.');
  const { headers = {} } = table;
  const wrong = TEXT_KEYS.find((each) => each in table && typeof table[each] !== 'string');
  if (wrong) throw invalidSetting(`${key}.${wrong} must be a string.`, 'Put its value in quotes.');
  if (isTable(headers) && Object.values(headers).every((value) => typeof value === 'string')) return table;
  throw invalidSetting(`${key}.headers must be a table of strings.`, 'Write it like { X-Team = "payments" }.');
}

function parseUrl(typed = '', key: string): URL {
  const text = typed.trim();
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw invalidSetting(
    text === '' ? `[${key}] has no url.` : `${key}.url is not an http:// or https:// URL.`,
    `Set it: aic config set ${key}.url http://HOST:PORT`,
  );
}

function readAuthorities({ paths }: Services, typed: string, key: string): string {
  const file = resolve(paths.configDir, typed.replace(/^~(?=\/)/, paths.home));
  const hint = "Name a PEM file that holds your CA's certificate.";
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch (error) {
    throw invalidSetting(`${key}.ca_file names ${file}, which cannot be read: ${systemReason(error)}.`, hint);
  }
  if (text.includes('CERTIFICATE-----')) return text;
  throw invalidSetting(`${key}.ca_file names ${file}, which holds no PEM certificate.`, hint);
}
