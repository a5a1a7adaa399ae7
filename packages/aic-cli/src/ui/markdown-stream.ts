import type { Style } from '@aic/plugin-sdk/terminal/style';

/** The start of a line that more text could still turn into a fence, a heading or a bullet. */
const UNDECIDED = /^\s*(?:`{0,2}|```.*|#{1,6}|[-*])$/;
const FENCE = /^\s*```\s*([\w+-]*)\s*$/;

/**
 * Styles markdown as it arrives. It only ever appends, so scrollback, wrapping and resizing are the terminal's own.
 * It knows what short answers use: headings, bullets, bold, code spans and fenced blocks.
 */
export class MarkdownStream {
  readonly #style: Style;
  #pending = '';
  /** How the rest of the current line is painted; undefined until its start has been seen. */
  #paintLine: ((text: string) => string) | undefined;
  #fence: string | undefined;
  #inBold = false;
  #inCode = false;

  constructor(style: Style) {
    this.#style = style;
  }

  write(text: string): string {
    const lines = (this.#pending + text).split('\n');
    const unfinished = lines.pop() ?? '';
    const finished = lines.map((line) => this.#finishLine(line)).join('');
    // A lone star may be half of `**`.
    const held = !this.#paintLine && UNDECIDED.test(unfinished) ? unfinished.length : trailingStars(unfinished) % 2;
    this.#pending = unfinished.slice(unfinished.length - held);
    return held === unfinished.length
      ? finished
      : finished + this.#paint(unfinished.slice(0, unfinished.length - held));
  }

  end(): string {
    return this.#pending !== '' || this.#paintLine ? this.write('\n') : '';
  }

  #finishLine(rest: string): string {
    const language = this.#paintLine ? undefined : FENCE.exec(rest)?.[1];
    if (language !== undefined) {
      this.#fence = this.#fence === undefined ? language : undefined;
      return '';
    }
    const painted = this.#paint(rest);
    this.#paintLine = undefined;
    this.#inBold = this.#inCode = false;
    return `${painted}\n`;
  }

  #paint(text: string): string {
    if (this.#paintLine) return this.#paintLine(text);
    const { bold, cyan, green, red } = this.#style;
    if (this.#fence !== undefined) {
      this.#paintLine = this.#fence === 'diff' ? ({ '+': green, '-': red }[text.charAt(0)] ?? String) : cyan;
      return `  ${this.#paintLine(text)}`;
    }
    const heading = /^#{1,6} /.exec(text)?.[0];
    this.#paintLine = heading ? (part) => bold(this.#inline(part)) : (part) => this.#inline(part);
    return this.#paintLine(heading ? text.slice(heading.length) : text.replace(/^(\s*)[-*] /, '$1• '));
  }

  #inline(text: string): string {
    let painted = '';
    for (const piece of text.split(/(`|\*\*)/)) {
      if (piece === '`') this.#inCode = !this.#inCode;
      else if (piece === '**' && !this.#inCode) this.#inBold = !this.#inBold;
      else if (piece !== '')
        painted += this.#inCode ? this.#style.cyan(piece) : this.#inBold ? this.#style.bold(piece) : piece;
    }
    return painted;
  }
}

function trailingStars(text: string): number {
  let count = 0;
  while (text[text.length - 1 - count] === '*') count++;
  return count;
}
