const PLAIN = /^[\w@%+=:,./-]+$/;
const INVISIBLE = /^[\p{Cc}\p{Cf}\u2028\u2029\ufffd]$/u;

/**
 * A name from the host as one word of a suggested command. A character that cannot be shown becomes the wildcard `?`,
 * so that what the user reads and copies still finds the file.
 */
export function shellWord(name: string): string {
  if (PLAIN.test(name)) return name;
  const pieces = name.split(/(['\\\p{Cc}\p{Cf}\u2028\u2029\ufffd])/u).filter(Boolean);
  return (
    pieces
      .map((piece) => (INVISIBLE.test(piece) ? '?' : /^['\\]$/.test(piece) ? `\\${piece}` : `'${piece}'`))
      .join('') || "''"
  );
}
