import type { Style } from '@aic/plugin-sdk/terminal/style';
import { SpanStream } from './markdown-spans.ts';
import { renderTable } from './markdown-table.ts';

/** The start of a line that more text could still turn into a fence, a heading, a bullet or a table's row. */
const UNDECIDED = /^\s*(?:[`~]{0,2}$|```|~~~|#{1,6}$|[-*]$|\|)/;
const FENCE = /^( *)(`{3,}|~{3,})(?![`~])([^`]*)$/;
const TABLE_ROW = /^\s*\|/;

interface Fence {
  indent: number;
  mark: string;
  language: string;
}

/**
 * Styles markdown as it arrives. It only ever appends, so scrollback, wrapping and resizing are the terminal's own.
 * It knows what short answers use: headings, bullets, bold, code spans, fenced blocks and tables.
 */
export class MarkdownStream {
  readonly #style: Style;
  readonly #screen: { columns?: number };
  #pending = '';
  /** How the rest of the current line is painted; undefined until its start has been seen. */
  #paintLine: ((text: string, endsLine: boolean) => string) | undefined;
  #fence: Fence | undefined;
  /** A table's columns are known only at its end. */
  #table: string[] = [];

  constructor(style: Style, screen: { columns?: number }) {
    this.#style = style;
    this.#screen = screen;
  }

  get holdsTable(): boolean {
    return this.#table.length > 0;
  }

  write(text: string): string {
    const lines = (this.#pending + text).split('\n');
    const unfinished = lines.pop() ?? '';
    const finished = lines.map((line) => this.#finishLine(line)).join('');
    const isHeld = !this.#paintLine && UNDECIDED.test(unfinished);
    this.#pending = isHeld ? unfinished : '';
    return isHeld ? finished : finished + this.#endTable() + this.#paint(unfinished, false);
  }

  end(): string {
    return (this.#pending !== '' || this.#paintLine ? this.write('\n') : '') + this.#endTable();
  }

  #finishLine(rest: string): string {
    if (this.#paintLine) return this.#endLine(rest);
    if (!this.#fence && TABLE_ROW.test(rest)) {
      this.#table.push(rest);
      return '';
    }
    return this.#endTable() + (this.#takeFence(rest) ? '' : this.#endLine(rest));
  }

  #endLine(rest: string): string {
    const painted = this.#paint(rest, true);
    this.#paintLine = undefined;
    return `${painted}\n`;
  }

  #endTable(): string {
    const lines = this.#table.splice(0);
    const rows = renderTable(lines, this.#style, (this.#screen.columns || 80) - 1) ?? lines;
    return rows.map((row) => `${row}\n`).join('');
  }

  /** Whether the line opens or closes a block. A shorter fence inside one is part of its code. */
  #takeFence(line: string): boolean {
    const [, indent = '', mark, info = ''] = FENCE.exec(line) ?? [];
    if (mark === undefined) return false;
    const language = info.trim();
    if (this.#fence && (language !== '' || !mark.startsWith(this.#fence.mark))) return false;
    this.#fence = this.#fence ? undefined : { indent: indent.length, mark, language };
    return true;
  }

  #paint(text: string, endsLine: boolean): string {
    if (this.#paintLine) return this.#paintLine(text, endsLine);
    const { bold, cyan, green, red } = this.#style;
    if (this.#fence) {
      const code = text.replace(new RegExp(`^ {0,${this.#fence.indent}}`), '');
      this.#paintLine = this.#fence.language === 'diff' ? ({ '+': green, '-': red }[code.charAt(0)] ?? String) : cyan;
      return `  ${this.#paintLine(code, endsLine)}`;
    }
    const heading = /^#{1,6} /.exec(text)?.[0];
    const spans = new SpanStream(this.#style);
    this.#paintLine = (part, ends) => (heading ? bold : String)(spans.write(part, ends));
    return this.#paintLine(heading ? text.slice(heading.length) : text.replace(/^(\s*)[-*] /, '$1• '), endsLine);
  }
}
