const BRACKET = /\[\^?\]?(?:\[:[a-z]+:\]|\[(?![:.=])|[^[\]\n])*\]/y;

/**
 * The index after the delimiter that ends the regular expression starting at `from`. Implementations disagree on
 * whether a bare delimiter within `[…]` ends it, and on `\]` there; a pattern whose end depends on that has none.
 */
export function endOfPattern(script: string, from: number, delimiter: string): number | undefined {
  const end = endOfText(script, from, delimiter);
  if (end === undefined) return undefined;
  const pattern = script.slice(from, end - 1);
  const closes = (text: string): boolean => {
    for (let at = 0; at < text.length; at++) {
      if (text[at] === '\\') at += 1;
      else if (text[at] === '[') {
        BRACKET.lastIndex = at;
        if (!BRACKET.test(text)) return false;
        at = BRACKET.lastIndex - 1;
      }
    }
    return true;
  };
  return closes(pattern) && closes(pattern.replace(/\\./g, 'x')) ? end : undefined;
}

/** The index after the next delimiter on this line that no backslash quotes. */
export function endOfText(script: string, from: number, delimiter: string): number | undefined {
  for (let at = from; at < script.length && script[at] !== '\n'; at++) {
    if (script[at] === '\\') at += 1;
    else if (script[at] === delimiter) return at + 1;
  }
  return undefined;
}
