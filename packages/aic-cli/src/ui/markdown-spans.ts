import type { Style } from '@aic/plugin-sdk/terminal/style';

/** Stars inside a word or a path, as in `x**2` or a glob, open nothing. */
const OPENER = /`+|(?<![\w/*])(?:\*{2,3}(?![\s*])|\*$)/g;
const CODE = /^(`+)(?!`)(.+?)(?<!`)\1(?!`)/;
const BOLD = /^(\*{2,3})(?!\*)((?:`[^`]*`|[^`])+?)(?<![\s/])\1(?!\w)/;
/** A mark that is not closed within this many characters is text. */
const MAX_SPAN = 500;

/**
 * Paints the bold text and code spans of one line as it arrives. A span waits for its closing mark, since a star or a
 * backtick that has none may be part of a command, and must be shown. So are single stars, which are often globs.
 */
export class SpanStream {
  readonly #style: Style;
  /** The last character that was painted, and then what was held back. */
  #text = ' ';

  constructor(style: Style) {
    this.#style = style;
  }

  write(piece: string, endsLine: boolean): string {
    const text = this.#text + piece;
    let painted = '';
    let at = 1;
    while (at < text.length) {
      OPENER.lastIndex = at;
      const opener = OPENER.exec(text);
      painted += text.slice(at, opener?.index);
      at = opener?.index ?? text.length;
      if (!opener) break;

      const reach = text.slice(at, at + MAX_SPAN);
      const span = CODE.exec(reach) ?? BOLD.exec(reach);
      const mayGrow = !endsLine && reach.length < MAX_SPAN;
      if (mayGrow && (!span || span[0].length === reach.length)) break;
      painted += span ? this.#paint(span) : opener[0];
      at += (span ?? opener)[0].length;
    }
    this.#text = text.slice(at - 1);
    return painted;
  }

  #paint([span, mark = '', inner = '']: RegExpExecArray): string {
    if (mark.startsWith('*')) return this.#style.bold(paintSpans(inner, this.#style));
    const code = this.#style.cyan(inner);
    // With no colour, only the backticks tell where a command ends and the sentence goes on.
    return code === inner ? span : code;
  }
}

export function paintSpans(line: string, style: Style): string {
  return new SpanStream(style).write(line, true);
}
