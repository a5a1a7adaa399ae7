import type { EndpointName } from '@aic/plugin-sdk';
import { useSecret } from '../../audit/use-secret.ts';
import { invalidSetting } from '../../config/invalid-setting.ts';
import { dottedKey } from '../../config/toml-keys.ts';
import type { Services } from '../../registry/services.ts';
import { headerValue, listedHeaders, urlAuthorization } from './headers.ts';

export interface Credentials {
  /** A bearer token. */
  auth?: string;
  username?: string;
  password?: string;
  api_key?: string;
  tenant?: string;
  headers?: Record<string, string>;
}

/** What an endpoint's table adds to every request. Its own `headers` come last, and may replace the rest. */
export async function endpointHeaders(
  services: Services,
  name: EndpointName,
  credentials: Credentials,
  url: URL,
): Promise<Record<string, string>> {
  const headers = urlAuthorization(url);
  const authorization = await authorizationOf(services, name, credentials);
  if (authorization) headers.authorization = authorization;
  // A server's error may quote the header, in which a password is encoded.
  if (headers.authorization) services.redactor.addSecret(headers.authorization.replace(/^\w+ /, ''));
  if (credentials.tenant) headers['x-scope-orgid'] = headerValue(credentials.tenant, dottedKey([...name, 'tenant']));
  return { ...headers, ...(await listedHeaders(services, name, credentials.headers)) };
}

async function authorizationOf(
  services: Services,
  name: EndpointName,
  { auth, api_key, username, password }: Credentials,
): Promise<string | undefined> {
  const given = [auth && 'auth', api_key && 'api_key', (username || password) && 'username and password'];
  const kinds = given.filter(Boolean);
  if (kinds.length > 1) {
    throw invalidSetting(
      `[${dottedKey(name)}] sets more than one way to sign in: ${kinds.join('; ')}.`,
      'Keep the one that the server takes.',
    );
  }
  const token = async (reference: string, key: string): Promise<string> => {
    const setting = dottedKey([...name, key]);
    return headerValue(await useSecret(services, reference, setting), setting).replace(/^(?:Bearer|ApiKey) +/i, '');
  };
  if (auth) return `Bearer ${await token(auth, 'auth')}`;
  if (api_key) {
    const key = await token(api_key, 'api_key');
    // Elasticsearch shows a new key both encoded and as an id and a secret.
    return `ApiKey ${key.includes(':') ? base64(key) : key}`;
  }
  if (kinds.length === 0) return undefined;
  const secret = password ? await useSecret(services, password, dottedKey([...name, 'password'])) : '';
  return `Basic ${base64(`${username ?? ''}:${secret.replace(/[\r\n]+$/, '')}`)}`;
}

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}
