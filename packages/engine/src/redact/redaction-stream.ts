import type { Redacted } from '@aic/plugin-sdk';
import { SecretBlocks } from './finders/secret-blocks.ts';
import { disentangle, type Finder, type Span } from './span.ts';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';

/** A line longer than this is passed on in parts. */
const LONG_LINE = 256 * 1024;
/** How much of a part is searched again with the next, on each side of the cut. */
const OVERLAP = 8 * 1024;

/** Redacts text as it arrives, a line at a time, in bounded memory. */
export class RedactionStream {
  readonly #finders: readonly Finder[] | undefined;
  readonly #replace: (span: Span, value: string) => string;
  readonly #blocks = new SecretBlocks();
  /** The line that has not ended yet. */
  #pending = '';
  /** The end of what was passed on of that line, as it came: a name there can make a secret of what follows. */
  #passed = '';

  /** With no finders, it only strips escapes. */
  constructor(finders: readonly Finder[] | undefined, replace: (span: Span, value: string) => string) {
    this.#finders = finders;
    this.#replace = replace;
  }

  write(piece: string): Redacted {
    const linesEnd = piece.lastIndexOf('\n') + 1;
    const lines = linesEnd > 0 ? this.end(piece.slice(0, linesEnd)) : '';
    this.#pending += piece.slice(linesEnd);
    return (this.#pending.length > LONG_LINE ? lines + this.#passOnPart() : lines) as Redacted;
  }

  end(piece = ''): Redacted {
    const text = this.#passed + clean(this.#pending + piece);
    const redacted = this.#render(text, this.#find(text), text.length);
    this.#pending = this.#passed = '';
    return redacted as Redacted;
  }

  #passOnPart(): string {
    // An escape that the end of the piece has cut in two waits for its other half.
    const escapeAt = this.#pending.lastIndexOf('\x1b');
    const held = escapeAt > this.#pending.length - 64 ? this.#pending.slice(escapeAt) : '';
    const text = this.#passed + clean(this.#pending.slice(0, this.#pending.length - held.length));
    const spans = this.#find(text);

    let cut = Math.max(this.#passed.length, text.length - OVERLAP);
    if (/[\udc00-\udfff]/.test(text.charAt(cut))) cut++;
    const across = spans.find(({ start, end }) => start < cut && end > cut);
    const redacted = this.#render(text, spans, across?.end ?? cut);
    // Of a secret that may go on, the start is kept, so that the rest is known for what it is.
    const keptEnd = across ? Math.min(across.end, across.start + OVERLAP) : cut;
    this.#passed = text.slice(Math.max(0, (across?.start ?? cut) - OVERLAP), keptEnd);
    this.#pending = text.slice(across?.end ?? cut) + held;
    return redacted;
  }

  #find(text: string): Span[] {
    if (!this.#finders) return [];
    const spans: Span[] = [];
    this.#blocks.find(text, spans);
    for (const find of this.#finders) find(text, spans);
    return disentangle(spans);
  }

  #render(text: string, spans: readonly Span[], until: number): string {
    let redacted = '';
    let at = this.#passed.length;
    for (const span of spans) {
      if (span.start >= until) break;
      if (span.start >= at)
        redacted += text.slice(at, span.start) + this.#replace(span, text.slice(span.start, span.end));
      at = Math.max(at, span.end);
    }
    return redacted + text.slice(at, until);
  }
}

/** A lone carriage return becomes a space: removing it would join two words, and could hide where a secret starts. */
function clean(text: string): string {
  return stripEscapes(text.includes('\r') ? text.replace(/\r(?![\r\n]|$)/g, ' ') : text);
}
