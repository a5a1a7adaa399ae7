/** A stretch of text to replace. It never holds a newline, so redacting keeps line numbers. */
export interface Span {
  start: number;
  end: number;
  kind: string;
  /** Personal data, which gets an alias. Anything else is destroyed. */
  personal?: true;
}

/** Adds what it finds to `spans`, in time linear in the length of `text`. */
export type Finder = (text: string, spans: Span[]) => void;

export const MARK = '[REDACTED:';

/** In order and apart. Secrets that overlap become one, and a secret displaces personal data. */
export function disentangle(spans: Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (!last || span.start >= last.end) kept.push(span);
    else if (span.personal) continue;
    else if (last.personal) kept[kept.length - 1] = span;
    else last.end = Math.max(last.end, span.end);
  }
  return kept;
}

/** Calls `visit` for each match of a global pattern. It may return the index from which the search goes on. */
export function forEachMatch(
  text: string,
  pattern: RegExp,
  visit: (match: RegExpExecArray) => number | undefined,
): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    pattern.lastIndex = Math.max(pattern.lastIndex, visit(match) ?? 0);
  }
}

/** `find`, run only on the lines that hold a global `anchor`: for patterns that are slow to search for. */
export function onLinesWith(anchor: RegExp, find: Finder): Finder {
  return (text, spans) => {
    forEachMatch(text, anchor, ({ index }) => {
      const start = text.lastIndexOf('\n', index) + 1;
      const end = text.indexOf('\n', index) + 1 || text.length;
      const found: Span[] = [];
      find(text.slice(start, end), found);
      for (const span of found) spans.push({ ...span, start: start + span.start, end: start + span.end });
      return end;
    });
  };
}

/** What a sticky pattern matches at `index`, or nothing. */
export function matchAt(text: string, pattern: RegExp, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}

/** The end of the line before `index`, of `limit` characters at most. */
export function lineBefore(text: string, index: number, limit: number): string {
  const before = text.slice(Math.max(0, index - limit), index);
  return before.slice(before.lastIndexOf('\n') + 1);
}
