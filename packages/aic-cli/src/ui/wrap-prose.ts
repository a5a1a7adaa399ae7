import { wrapTextWithAnsi } from '@earendil-works/pi-tui/dist/utils.js';

/** A longer line is left to the terminal, so that a frame costs the same however long it grows. */
export const MAX_WRAPPED_CHARACTERS = 3000;
/** Stands for a space in a code span, so that a command stays on one row and can be copied. */
export const GLUE = '\u00a0';
/** In colour, or with none. */
const CODE_SPAN = /\x1b\[36m[^\x1b]*|`[^`]*`/g;

/** Breaks an answer between words. Code is indented, and is left for the terminal to wrap so that it can be copied whole. */
export function wrapProse(line: string, width: number): string[] {
  const marker = /^ *(?:•|\d+\.) /.exec(line)?.[0] ?? '';
  if ((marker === '' && line.startsWith(' ')) || line.length > MAX_WRAPPED_CHARACTERS) return [line];
  const room = Math.max(10, width - marker.length);
  const text = line
    .slice(marker.length)
    .replace(CODE_SPAN, (span) => (span.length < room ? span.replaceAll(' ', GLUE) : span));
  const rows = wrapTextWithAnsi(text, room).map((row) => row.replaceAll(GLUE, ' '));
  return rows.map((row, index) => (index === 0 ? marker : ' '.repeat(marker.length)) + row);
}
