import { unescape } from 'node:querystring';
import { useSecret } from '../../audit/use-secret.ts';
import { invalidSetting } from '../../config/invalid-setting.ts';
import { secretSource } from '../../config/secrets.ts';
import { dottedKey } from '../../config/toml-keys.ts';
import type { Services } from '../../registry/services.ts';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[ -~]*$/;

/** The `headers` table below `table`, with its secrets fetched and its names in lower case. */
export async function listedHeaders(
  services: Services,
  table: readonly string[],
  listed: Record<string, string> = {},
): Promise<Record<string, string>> {
  const headers: Record<string, string> = {};
  for (const [header, reference] of Object.entries(listed)) {
    const setting = dottedKey([...table, 'headers', header]);
    if (!HEADER_NAME.test(header)) {
      throw invalidSetting(`${setting} is not a header's name.`, 'Use letters, digits and dashes, with no colon.');
    }
    // A literal may be an ordinary word, which must not vanish from prompts. The redactor judges those itself.
    const value = secretSource(reference) === 'literal' ? reference : await useSecret(services, reference, setting);
    headers[header.toLowerCase()] = headerValue(value, setting);
  }
  return headers;
}

/** Basic authentication for a URL written as `user:password@host`. */
export function urlAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}` };
}

export function headerValue(raw: string, setting: string): string {
  // A key that was pasted, or read from a file, often ends in a newline.
  const value = raw.trim();
  if (HEADER_VALUE.test(value)) return value;
  throw invalidSetting(
    `${setting} holds a line break, or a character that is invisible or not ASCII.`,
    'Copy it again from where it was issued.',
  );
}
