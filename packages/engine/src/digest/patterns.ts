import { withoutPrefix } from './text/prefix.ts';

export interface LinePattern {
  /** The line with `<*>` for what varies: numbers, addresses, ids and hashes. */
  pattern: string;
  /** The first line that had this pattern. */
  example: string;
  count: number;
}

const MAX_PATTERNS = 10_000;
const VARIABLE = /\b(?:0x[\da-f]+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{7,64})\b|\d+(?:[.:,-]\d+)*/gi;
const LETTERS_ONLY = /^[a-f]+$/i;

export function patternOf(text: string): string {
  return withoutPrefix(text)
    .trim()
    .replace(VARIABLE, (found) => (LETTERS_ONLY.test(found) ? found : '<*>'));
}

/** Groups lines that differ only in what varies, the commonest first. Past 10,000 patterns, new ones are ignored. */
export function foldPatterns(lines: Iterable<string>): LinePattern[] {
  const patterns = new Map<string, LinePattern>();
  for (const example of lines) {
    const pattern = patternOf(example);
    const known = patterns.get(pattern);
    if (known) known.count++;
    else if (pattern !== '' && patterns.size < MAX_PATTERNS) patterns.set(pattern, { pattern, example, count: 1 });
  }
  return [...patterns.values()].sort((a, b) => b.count - a.count);
}
