import { matchAt, type Span } from '../span.ts';
import { kindOf, secrecyOf, type Pair } from './secret-names.ts';
import { isCode, isPathOrVersion, looksGenerated } from './secret-values.ts';

/** What stands between a name and its value where neither `=` nor `:` does. */
export const LISTING_SEPARATORS = [
  String.raw`[ \t]{0,80}[|│]|(?:\t|  )[ \t]{0,80}`, // a table's row
  String.raw`["'](?:, ?(?=["'])| value=)`, // define('DB_PASSWORD', '…'), <add key="ApiKey" value="…"/>
  String.raw`(?<=password) is:? `,
];

/** A row of more than two columns is about a secret, as in `kubectl get secrets`, and does not hold it. */
const LAST_CELL = /[^\s|│]{1,4096}(?=[ \t]{0,80}(?:[|│][ \t]{0,80})?(?:\r?\n|$))/y;
const STARTS_THE_ROW = /^(?:\d{1,6}[:|] ?)?[\s|│]*$/;
const STARTS_THE_PAIR = /[([=] ?["']$/;
const QUOTED = /"[^"\n]{1,4096}"|'[^'\n]{1,4096}'/y;
const LAST_WORD = /[^\s"']{1,512}?(?=[.,]\s|[.,]?(?:\r?\n|$))/y;
const SETS_IT = /(?:define|put|set\w*)\( ?["']$|=["']$/i;

/**
 * The value beside a secret's name in a table, a call's arguments or a sentence. Lists of names look the same
 * (`['password', 'email']`), so unless the name is plainly being set, the value has to look the part.
 */
export function listedValue(text: string, { name, before, separator, valueAt }: Pair): Span | undefined {
  const secrecy = secrecyOf(name);
  if (!secrecy) return undefined;
  const isQuoted = /^["']/.test(separator);
  const isSentence = separator.startsWith(' is');
  if (!isSentence && !(isQuoted ? STARTS_THE_PAIR : STARTS_THE_ROW).test(before)) return undefined;

  const quoted = matchAt(text, QUOTED, valueAt);
  const value = quoted
    ? quoted.slice(1, -1)
    : isQuoted
      ? ''
      : matchAt(text, isSentence ? LAST_WORD : LAST_CELL, valueAt);
  const isSet = isQuoted && secrecy === 'strong' && SETS_IT.test(before);
  const looksThePart = looksGenerated(value) && !isCode(value) && !isPathOrVersion(value.replace(/^v/, ''));
  if (!isSet && (!looksThePart || secrecyOf(value))) return undefined;
  const start = valueAt + (quoted ? 1 : 0);
  return { start, end: start + value.length, kind: kindOf(name) };
}
