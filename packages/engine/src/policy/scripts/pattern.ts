const BRACKET = /\[\^?\]?(?:\[:[a-z]+:\]|\[(?![:.=])|[^[\]\n])*\]/y;

/**
 * The index after the delimiter that ends the regular expression starting at `from`. Implementations disagree on
 * whether a backslash quotes within `[…]`, and a pattern whose end depends on that has none.
 */
export function endOfPattern(script: string, from: number, delimiter: string): number | undefined {
  const rest = script.slice(from);
  const [plain, quoting] = [rest, rest.replace(/\\./g, 'xx')].map((text) => endOfText(text, 0, delimiter, true));
  return plain === undefined || plain !== quoting ? undefined : from + plain;
}

/** The index after the next delimiter on this line that neither a backslash nor, if asked for, a bracket quotes. */
export function endOfText(script: string, from: number, delimiter: string, brackets = false): number | undefined {
  for (let at = from; at < script.length && script[at] !== '\n'; at++) {
    if (script[at] === delimiter) return at + 1;
    if (script[at] === '\\') {
      at += 1;
    } else if (brackets && script[at] === '[') {
      BRACKET.lastIndex = at;
      if (!BRACKET.test(script)) return undefined;
      at = BRACKET.lastIndex - 1;
    }
  }
  return undefined;
}
