import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { clip, isBoundary } from './clip.ts';
import { withoutInlineKeys } from './key-block-filter.ts';

const MAX_LINE = 2000;
/** An unfinished line is condensed each time it reaches exactly this length, wherever the chunks end. */
const MAX_PENDING = 64 * 1024;
/** Left as it is by condensing, because the next chunk may finish a token or an escape in it. */
const OPEN_END = 2 * MAX_LINE;
const NOT_PLAIN = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]|PRIVATE KEY/;
const COLOURS_AND_LINE_END = /\x1b\[[\d;]*[mK]|\r$/g;
const TO_FIRST_COLUMN = /\x1b\[[01]?G/g;

/** Cuts text into lines at `\n` and hands each on as a terminal would have left it. */
export class LineSplitter {
  private pending = '';

  constructor(private readonly onLine: (text: string) => void) {}

  write(text: string): void {
    const plain = !NOT_PLAIN.test(text);
    let start = 0;
    for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', start)) {
      const line = text.slice(start, end);
      start = end + 1;
      if (this.pending === '' && line.length < MAX_PENDING) {
        this.onLine(plain ? clip(line, MAX_LINE) : printedLine(line));
      } else {
        this.hold(line);
        this.end();
      }
      // Searching costs more than all else that an empty line needs.
      for (; start < text.length && text[start] === '\n'; start++) this.onLine('');
    }
    this.hold(text.slice(start));
  }

  /** Hands on the line that no `\n` has ended, if there is one. */
  end(): void {
    if (this.pending !== '') this.onLine(printedLine(this.pending));
    this.pending = '';
  }

  private hold(text: string): void {
    this.pending += text;
    while (this.pending.length >= MAX_PENDING)
      this.pending = condense(this.pending.slice(0, MAX_PENDING)) + this.pending.slice(MAX_PENDING);
  }
}

/** One raw line without its escapes and overwritten states, and of a length that is safe to keep. */
export function printedLine(raw: string): string {
  let text = raw.replace(COLOURS_AND_LINE_END, '');
  if (NOT_PLAIN.test(text)) text = withoutInlineKeys(lastState(text).replaceAll('\ufeff', ''));
  text = clip(text, MAX_LINE);
  // A slice would keep all of a long progress bar in memory.
  return raw.length > MAX_LINE ? Buffer.from(text).toString() : text;
}

function condense(raw: string): string {
  const text = withoutInlineKeys(raw);
  const earliest = text.length - 2 * OPEN_END;
  if (earliest <= 0) return text;
  let cut = text.length - OPEN_END;
  while (cut > earliest && !isBoundary(text, cut)) cut--;
  return `${printedLine(text.slice(0, cut))} ${text.slice(cut)}`;
}

/** What a line that was redrawn with `\r` said last. */
function lastState(raw: string): string {
  const text = raw.includes('G') ? raw.replace(TO_FIRST_COLUMN, '\r') : raw;
  for (let end = text.length; end > 0;) {
    const start = text.lastIndexOf('\r', end - 1);
    const state = visible(text.slice(start + 1, end));
    if (state.trim() !== '') return state;
    end = start;
  }
  return '';
}

function visible(text: string): string {
  if (!text.includes('\b')) return stripEscapes(text);
  const characters: string[] = [];
  for (const [index, typed] of text.split('\b').entries()) {
    if (index > 0) characters.pop();
    for (const character of stripEscapes(typed)) characters.push(character);
  }
  return characters.join('');
}
