import { forEachMatch, lineBefore, MARK, matchAt, type Finder, type Span } from '../span.ts';
import { LISTING_SEPARATORS, listedValue } from './listed-secrets.ts';
import { kindOf, secrecyOf, type Pair } from './secret-names.ts';
import { isCode, isPathOrVersion, isPlaceholder, isProse, looksGenerated } from './secret-values.ts';

const SEPARATORS = [
  String.raw`\\{0,3}["'],\s?\\{0,3}"value\\{0,3}":`, // {"name":"DB_PASSWORD","value":"…"}
  String.raw`\??: (?:&(?:'\w{1,16} )?)?(?:str|string|bytes|SecretStr) =(?= ["'])`, // password: string = "…"
  String.raw`:\[(?=[^\s"'\]])(?!REDACTED:)`, // Go's map[X-Api-Key:[…]]
  String.raw`\\{0,3}["']?(?:\]|%5D)?[ \t]{0,40}(?:=>|[:?]=|=(?!=)|:(?!:))`,
  String.raw`(?: \w{1,16}="[^"\n]{0,200}")?>(?:<!\[CDATA\[|(?=[^<\n]{1,512}</))`,
  String.raw`(?<=(?:^|[\s"'])--?[a-z][a-z-]{2,40})(?: |["'], ?(?=["']))(?!["']?-)`, // --password …
];
const PAIR = new RegExp(
  String.raw`(?:pass|pwd|secret|token|credential|key|auth|cookie|sig|psk|sessi?o?n?_?id|_pw|_pat)[\w-]{0,24}(?![\w-])(?:(${SEPARATORS.join('|')})|(${LISTING_SEPARATORS.join('|')}))[ \t]{0,40}`,
  'gi',
);
/** Reads backwards from where a name ends. In a JSON string, the `n` of a `\n` before it is not part of it. */
const NAME_BEFORE = /(?<=((?:(?<!\\)[\w.-]){0,80}))/y;
const HEADER = /(?:^|[_.-])(authorization|cookie)$/i;
const SCHEME = /(?:Bearer|Basic|Token|Digest|Negotiate|NTLM|ApiKey|OAuth|AWS4-HMAC-SHA256) +/iy;
/** Vendors make up their own, such as `SSWS`. One could be the secret itself, so it goes with what follows. */
const OTHER_SCHEME = /[A-Za-z][\w-]{1,24} (?=[\w+/.~-])(?![a-z]{1,12}[:,.]?(?:\s|$))/y;
const PLAIN_WORDS = /^[a-z]{1,12} [a-z]{1,12}[:,.]?(?:\s|$)/;
const OPENING_QUOTE = /(?:\[|[bu])?\\{0,3}["'`]/y;
/** To the next space, the next pair of a query or connection string, or the quote around the whole pair. */
const BARE_VALUE = /\S*?(?=\s|$|[&;,][\w.-]{1,40}=|\\?["'](?:[\s,;)\]}]|$)|[,;)}]{1,3}(?:\s|$))/y;
const REST_OF_LINE = /[^\n]*?(?= #|\n|$)/y;
const REST_OF_HEADER = /[^\n]*?(?=\\[rn]|\\?["'](?:[\s,;)\]}]|$)|\n|$)/y;
const ELEMENT_TEXT = /[^<\n]*?(?=]]>|[<\n]|$)/y;
const IN_BRACKETS = /(?!\[REDACTED:)[^\]\n]*/y;
const STARTS_THE_LINE = /^(?:\d{1,6}[:|] ?)?[\s+>-]*["']?$/;

/** Values known by their name: `password=…` in environment, flag, header, query, JSON, YAML and XML form. */
export const findNamedSecrets: Finder = (text, spans) => {
  forEachMatch(text, PAIR, (match) => {
    const separator = match[1] ?? match[2] ?? '';
    const nameEnd = match.index + match[0].indexOf(separator);
    NAME_BEFORE.lastIndex = nameEnd;
    const name = NAME_BEFORE.exec(text)?.[1] ?? '';
    const pair = {
      name,
      before: lineBefore(text, nameEnd - name.length, 64),
      separator,
      valueAt: match.index + match[0].length,
    };
    const readValue = match[2] ? listedValue : HEADER.test(name) ? headerValue : pairValue;
    const span = readValue(text, pair);
    if (span && !isPlaceholder(text.slice(span.start, span.end))) spans.push(span);
    return span?.end;
  });
};

function headerValue(text: string, { name, before, valueAt, separator }: Pair): Span | undefined {
  const kind = /cookie$/i.test(name) ? 'cookie' : 'authorization';
  const quoted = quotedValue(text, valueAt);
  const from = quoted?.start ?? valueAt;
  const scheme = matchAt(text, SCHEME, from);
  const start = from + scheme.length;
  if (quoted) return { start, end: quoted.end, kind };
  if (separator === ':[') return { start, end: start + matchAt(text, IN_BRACKETS, start).length, kind };
  const head = text.slice(start, start + 80);
  const isInSentence = /[a-z] $/.test(before) && PLAIN_WORDS.test(head);
  if (separator.endsWith('>') || (!scheme && (isProse(head) || isCode(head) || isInSentence))) return undefined;
  const other = scheme || kind === 'cookie' ? '' : matchAt(text, OTHER_SCHEME, start);
  const isList = (kind === 'cookie' ? /^[^\s=]+=/ : /^\w+=[^\s=]/).test(head.slice(other.length));
  const rest = matchAt(text, isList ? REST_OF_HEADER : BARE_VALUE, start + other.length);
  return { start, end: start + other.length + rest.length, kind };
}

function pairValue(text: string, pair: Pair): Span | undefined {
  const { name, before, separator, valueAt: start } = pair;
  const inQuery = /[?&]$/.test(before) && separator === '=';
  const secrecy = inQuery && /^(?:key|sig|[\w-]*signature)$/i.test(name) ? 'weak' : secrecyOf(name);
  // `/etc/passwd: Permission denied`
  if (!secrecy || (before.endsWith('/') && separator === ':')) return undefined;
  const kind = kindOf(name);
  if (separator === ':[')
    return secrecy === 'strong' ? { start, end: start + matchAt(text, IN_BRACKETS, start).length, kind } : undefined;
  if (/(?<!=)>(?:<.*)?$/.test(separator))
    return /<(?:\w+:)?$/.test(before)
      ? { start, end: start + matchAt(text, ELEMENT_TEXT, start).length, kind }
      : undefined;

  const quoted = quotedValue(text, start);
  const from = quoted?.start ?? start;
  const head = matchAt(text.slice(from, Math.min(from + 80, quoted?.end ?? Infinity)), REST_OF_LINE, 0);
  const word = matchAt(head, BARE_VALUE, 0);
  const isAssigned = separator === '=' && text[start - 1] === '=';
  const isSetting = STARTS_THE_LINE.test(before) && !name.startsWith('-');
  // An everyday word still counts where it plainly names a value, unless it is one of the most everyday.
  const namesAValue =
    (isAssigned || isSetting || /["']/.test(separator)) &&
    /^(?:secret|token)$/i.test(name) &&
    /^[^\d\s]\S{3,}$/.test(isAssigned ? word : head.trim());
  if (secrecy === 'weak' && !looksGenerated(word) && !namesAValue) return undefined;
  if (kind !== 'password' && isPathOrVersion(word)) return undefined;
  if (quoted) return { ...quoted, kind };

  // `PASSWORD= next`: the value is empty.
  if (separator === '=' && !isAssigned) return undefined;
  if (
    isPlaceholder(word) ||
    isCode(head) ||
    (!isAssigned && (isProse(head) || (/^(?:[{[]|[|>][+-]?$)/.test(head) && !head.startsWith(MARK))))
  )
    return undefined;
  return {
    start,
    end: start + matchAt(text, isSetting && !isAssigned ? REST_OF_LINE : BARE_VALUE, start).length,
    kind,
  };
}

/** The inside of the string that opens at `index`, to its closing quote or the end of the line. */
function quotedValue(text: string, index: number): { start: number; end: number } | undefined {
  const opening = matchAt(text, OPENING_QUOTE, index);
  if (!opening) return undefined;
  // In JSON that is itself inside a string, the quote is `\"`.
  const closing = opening.replace(/^[[bu]/, '');
  const start = index + opening.length;
  let end = start;
  while (end < text.length && text[end] !== '\n') {
    if (closing === "'" && text.startsWith("''", end) && end > start) end += 2;
    else if (text.startsWith(closing, end)) break;
    else end += text[end] === '\\' && text[end + 1] !== '\n' ? 2 : 1;
  }
  return { start, end: Math.min(end, text.length) };
}
