import { unfinishedAlias } from '@aic/engine/redact/aliases';
import type { Redactor } from '@aic/engine/redact/redactor';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { MarkdownStream } from './markdown-stream.ts';
import { styleFor } from '@aic/plugin-sdk/terminal/style';

const UNFINISHED_ESCAPE = /\x1b(?:\[[0-?]{0,32}|\][^\x07\x1b\n]{0,512})?$/;

/** Writes a model's answer as it arrives: without escapes, with real values for aliases, and styled on a terminal. */
export class AnswerWriter {
  readonly #output: NodeJS.WriteStream;
  readonly #redactor: Redactor;
  readonly #markdown: MarkdownStream | undefined;
  readonly #onPause: ((isPaused: boolean) => void) | undefined;
  #held = '';
  #last = '';
  #isPaused = false;

  /** `onPause` is told when a table begins to hold the text back, and again just before the text goes on. */
  constructor(output: NodeJS.WriteStream, redactor: Redactor, onPause?: (isPaused: boolean) => void) {
    this.#onPause = onPause;
    this.#output = output;
    this.#redactor = redactor;
    this.#markdown = output.isTTY ? new MarkdownStream(styleFor(output), output) : undefined;
  }

  get started(): boolean {
    return this.#last !== '' || this.#held !== '';
  }

  write(piece: string): void {
    const text = this.#held + piece;
    this.#held = UNFINISHED_ESCAPE.exec(text)?.[0] ?? unfinishedAlias(text);
    this.#show(text.slice(0, text.length - this.#held.length));
  }

  end(): void {
    this.#show(this.#held);
    this.#held = '';
    this.#print(this.#markdown?.end() ?? (this.started && this.#last !== '\n' ? '\n' : ''));
  }

  #show(piece: string): void {
    const text = this.#redactor.restore(stripEscapes(this.#last === '' ? piece.trimStart() : piece));
    this.#last = text.at(-1) ?? this.#last;
    this.#print(this.#markdown?.write(text) ?? text);
  }

  #print(text: string): void {
    if (text !== '') {
      this.#pause(false);
      this.#output.write(text);
    }
    this.#pause(this.#markdown?.holdsTable === true);
  }

  #pause(isPaused: boolean): void {
    if (isPaused !== this.#isPaused) this.#onPause?.(isPaused);
    this.#isPaused = isPaused;
  }
}
