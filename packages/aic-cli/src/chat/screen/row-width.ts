import { stripVTControlCharacters } from 'node:util';
import { visibleWidth } from '@earendil-works/pi-tui/dist/utils.js';

/** ASCII, and the signs of the prompt, the spinner and the status bar. Each takes one column. */
const NARROW = /^[ -~◇❯●·…↑↓→▁-█\u2800-\u28ff]*$/;

/** In columns. pi-tui's Unicode tables take about as long to compile as Node does to start, and most rows need none. */
export function rowWidth(row: string): number {
  const text = stripVTControlCharacters(row);
  return NARROW.test(text) ? text.length : visibleWidth(row);
}
