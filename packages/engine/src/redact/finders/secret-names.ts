/** A name that may be a secret's, and where its value starts. */
export interface Pair {
  name: string;
  /** What precedes the name on its line, as far as it matters. */
  before: string;
  separator: string;
  valueAt: number;
}

const set = (words: string): Set<string> => new Set(words.split(' '));

const PASSWORD = /(?:password|passwd|passphrase|passcode)$/;
const CREDENTIAL = /(?:secret|token|(?:api|access|secret|private|auth|app)key|credentials?)$/;
const KEY_QUALIFIERS = set(
  'api access private secret signing encryption master license licence account auth app application client session subscription shared admin service deploy hmac preshared routing integration',
);
/** Words that may follow the telling one and still name the secret itself. */
const TRAILERS = set(
  'hash value base data b64 base64 raw plain string old new prod production staging dev test confirmation',
);
/** After the telling word, these make it a fact about the secret. */
const ATTRIBUTES = set(
  'file path dir name names url uri type id length len count size limit ttl expiry expires expiration timeout lifetime enabled required policy endpoint header ref arn stdin mode method provider helper store backend version user username host port sock env prefix algorithm days seconds',
);
const OF_AN_ERROR = set('invalid expired missing bad unexpected unknown no has is use max min num require test');

/**
 * How far a name says that its value is secret. A `weak` name is also an everyday word ("Unexpected token: }"),
 * so its value has to look the part.
 */
export function secrecyOf(name: string): 'strong' | 'weak' | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean)
    .map((word) => word.replace(/(?<=[a-z]{3})\d$/, ''));
  while (words.length > 1 && (TRAILERS.has(words.at(-1) ?? '') || /^\d+$/.test(words.at(-1) ?? ''))) words.pop();
  const [last = '', previous = ''] = [words.at(-1), words.at(-2)];
  const isVariable = words.length > 1 && name === name.toUpperCase();
  const plainly = OF_AN_ERROR.has(words[0] ?? '') && !isVariable ? 'weak' : 'strong';

  if (PASSWORD.test(last)) return plainly;
  if (CREDENTIAL.test(last))
    return words.length > 1 || /^[A-Z]+$/.test(name) || last.endsWith('key') ? plainly : 'weak';
  // A test runner's verdict, and the shell's working folder.
  if (name === 'PASS' || name === 'PWD') return undefined;
  if (last === 'pass' || last === 'pwd') return words.length > 1 || last === 'pwd' ? plainly : 'weak';
  if (/^(?:auth|psk|pw|(?:j|php)?sess(?:ion)?id)$/.test(last)) return 'weak';
  // A personal access token, or a pattern.
  if (last === 'pat') return /^(?:gh|github|gitlab|ado|azure|devops|ext|docker)$/.test(previous) ? plainly : undefined;
  if (last === 'key') {
    if (KEY_QUALIFIERS.has(previous)) return plainly;
    return isVariable && !/^(?:public|pub|cache|gpg|primary|foreign|partition|sort|object|s3)$/.test(previous)
      ? 'weak'
      : undefined;
  }
  return isVariable && !ATTRIBUTES.has(last) && words.some((word) => PASSWORD.test(word) || CREDENTIAL.test(word))
    ? 'weak'
    : undefined;
}

export function kindOf(name: string): string {
  return /pass|pwd/i.test(name) ? 'password' : 'secret';
}
