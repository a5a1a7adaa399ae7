import type { Digester } from '@aic/engine/digest/digester';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const REMEMBERED_FORMS = 1 << 14;
const LINES_BEFORE = 5;
const LINES_AFTER = 15;
const LONGEST_WORD = 40;

/**
 * Feeds a digester from a flood that comes faster than it can read. Floods repeat themselves, and a cause does not: so
 * a line is passed on only if its form is new, or it is near one that is. Its form is its words, less those that hold
 * a digit or a slash.
 */
export class FloodFilter {
  private readonly forms = new Int32Array(REMEMBERED_FORMS);
  private stillToPass = 0;
  private started = false;

  constructor(private readonly digester: Digester) {}

  write(block: Buffer): void {
    // The head goes whole: it is kept, and it tells text from binary data.
    if (!this.started) {
      this.started = true;
      this.digester.write(block);
      return;
    }
    const first = block.indexOf(NEWLINE) + 1;
    // The middle of a line this long would be cut anyway.
    if (first === 0) return;
    const last = block.lastIndexOf(NEWLINE) + 1;
    /** The lines from `passed` to the one in hand, `skipped` of them, have not been passed on. */
    let [runStart, passed, skipped] = [0, first, 0];
    for (let start = first, end; start < last; start = end) {
      end = block.indexOf(NEWLINE, start) + 1;
      if (this.isNew(formOf(block, start, end))) this.stillToPass = LINES_AFTER + 1;
      if (this.stillToPass === 0) {
        skipped++;
        continue;
      }
      if (skipped > LINES_BEFORE) {
        this.digester.write(block.subarray(runStart, passed));
        this.digester.skipLines(skipped - LINES_BEFORE);
        runStart = linesBack(block, start, LINES_BEFORE);
      }
      [passed, skipped] = [end, 0];
      this.stillToPass--;
    }
    this.digester.write(block.subarray(runStart, passed));
    this.digester.skipLines(skipped);
    this.digester.write(block.subarray(last));
  }

  private isNew(form: number): boolean {
    const slot = (form ^ (form >>> 16)) & (REMEMBERED_FORMS - 1);
    if (this.forms[slot] === form) return false;
    this.forms[slot] = form;
    return true;
  }
}

function formOf(block: Buffer, start: number, end: number): number {
  let [form, word, wordStart, varies] = [0, 0, start, false];
  for (let at = start; at < end; at++) {
    const byte = block[at] ?? 0;
    if (byte > SPACE) {
      word = (Math.imul(word, 31) + byte) | 0;
      if (byte >= 0x2f && byte <= 0x39) varies = true;
      continue;
    }
    if (!varies && word !== 0 && at - wordStart <= LONGEST_WORD) form = Math.imul(form ^ word, 0x01000193);
    word = 0;
    wordStart = at;
    varies = false;
  }
  return form;
}

function linesBack(block: Buffer, start: number, count: number): number {
  let at = start;
  for (let line = 0; line < count; line++) at = block.lastIndexOf(NEWLINE, at - 2) + 1;
  return at;
}
