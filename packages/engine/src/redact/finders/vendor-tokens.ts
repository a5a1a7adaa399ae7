import { forEachMatch, type Finder } from '../span.ts';

/** For prefixes that also end ordinary words (`disk-`). Text in JSON or a URL may follow `\n` or `%3D`. */
const start = (prefix: string): string => String.raw`${prefix}(?<=(?:^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-F]{2})${prefix})`;

// No pattern asks for anything after its last run of characters: a token that was cut short still matches, and
// nothing is scanned twice. The first that matches stands.
const TOKENS: readonly (readonly [kind: string, pattern: string])[] = [
  ['aws_key', String.raw`(?:AKIA|${start('A(?:SIA|BIA|CCA)')})[A-Z0-9]{16,}`],
  ['github_token', String.raw`gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}`],
  ['gitlab_token', String.raw`gl(?:pat|dt|rt|ptt|cbt|oas|agent|soat|ft|imt)-[\w-]{16,}(?:\.\w{2}\.\w{9})?`],
  ['anthropic_key', String.raw`sk-ant-[\w-]{16,}`],
  [
    'openai_key',
    String.raw`${start('sk-')}(?:(?:proj|svcacct|admin|or|None)-[\w-]{16,}|(?=[a-z_-]{0,40}[A-Z0-9]|[a-z]{20})[\w-]{20,})`,
  ],
  ['groq_key', String.raw`gsk_[A-Za-z0-9]{20,}`],
  ['nvidia_key', String.raw`nvapi-[\w-]{20,}`],
  ['google_key', String.raw`AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}`],
  ['slack_token', String.raw`xox[a-z][.-][\w.-]{10,}|xapp-\d-[\w-]{10,}`],
  ['slack_webhook', String.raw`hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]{16,}`],
  ['discord_webhook', String.raw`discord(?:app)?\.com/api/webhooks/\d{1,24}/[\w-]{20,}`],
  ['telegram_token', String.raw`:AA(?<=\d{8}:AA)[\w-]{30,}`],
  ['stripe_key', String.raw`(?:[sr]k_live|${start('[sr]k_')}test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9]{20,}`],
  ['npm_token', String.raw`npm_[A-Za-z0-9]{30,}`],
  ['pypi_token', String.raw`pypi-AgE[\w-]{30,}`],
  ['huggingface_token', String.raw`${start('hf_')}[A-Za-z0-9]{30,}`],
  ['vault_token', String.raw`hv[sb]\.[\w-]{24,}`],
  ['docker_token', String.raw`dckr_pat_[\w-]{20,}`],
  ['grafana_token', String.raw`glsa_\w{30,}|glc_[\w+/=]{30,}`],
  ['sendgrid_key', String.raw`SG\.[\w-]{22}\.[\w-]{20,}`],
  ['age_key', String.raw`AGE-SECRET-KEY-1[A-Z0-9]{20,}`],
  ['crypt_hash', String.raw`\$(?:[156y]|2[aby]|apr1|argon2i?d?)\$(?=[\w./=,+]{0,32}\$)[\w./$=,+]{24,}`],
  ['jwt', String.raw`${start('eyJ')}[\w-]{8,}(?:\.[\w-]+){0,4}`],
];

const ANY_TOKEN = new RegExp(TOKENS.map(([, pattern]) => `(${pattern})`).join('|'), 'g');

/** Credentials that their issuer made recognisable. */
export const findVendorTokens: Finder = (text, spans) => {
  forEachMatch(text, ANY_TOKEN, (match) => {
    const kind = TOKENS[match.indexOf(match[0], 1) - 1]?.[0] ?? 'token';
    // Without a dot it is just JSON in base64.
    if (kind === 'jwt' && !match[0].includes('.')) return;
    spans.push({ start: match.index, end: match.index + match[0].length, kind });
  });
};
