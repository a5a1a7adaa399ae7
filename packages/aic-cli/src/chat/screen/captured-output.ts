import { stripVTControlCharacters } from 'node:util';
import { MAX_WRAPPED_CHARACTERS, wrapProse } from '../../ui/wrap-prose.ts';

const CLEAR_LINE = '\r\x1b[K';

/**
 * Takes over stdout and stderr, so that whatever writes to them, a warning or a plugin, lands above the prompt and not
 * in it.
 */
export class CapturedOutput {
  readonly #unfinished = new Map<NodeJS.WriteStream, string>();
  #finished: { stream: NodeJS.WriteStream; line: string }[] = [];

  /** Returns the function that gives the streams back. */
  capture(onWrite: () => void): () => void {
    const streams = [process.stdout, process.stderr].filter(({ isTTY }) => isTTY);
    for (const stream of streams) {
      stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
        this.#add(stream, Buffer.from(chunk).toString());
        onWrite();
        const done = rest.at(-1);
        if (typeof done === 'function') process.nextTick(done);
        return true;
      };
    }
    return () => streams.forEach((stream) => Reflect.deleteProperty(stream, 'write'));
  }

  /** The lines that were completed since the last call. */
  takeLines(width: number): string {
    const rows = this.#finished.flatMap(({ stream, line }) =>
      stream === process.stdout ? wrapProse(line, width) : line,
    );
    this.#finished = [];
    return rows.map((row) => `${row}\n`).join('');
  }

  /** The lines that are still arriving, in rows. */
  unfinishedRows(width: number): string[] {
    return [...this.#unfinished.values()].filter(Boolean).flatMap((line) => {
      const end =
        line.length > MAX_WRAPPED_CHARACTERS ? stripVTControlCharacters(line.slice(-MAX_WRAPPED_CHARACTERS)) : line;
      return wrapProse(end.replaceAll('\t', '  '), width);
    });
  }

  #add(stream: NodeJS.WriteStream, text: string): void {
    const [first = '', ...rest] = text.split('\n');
    // A spinner or a notice starts its line again.
    const lines = [first.startsWith(CLEAR_LINE) ? first : (this.#unfinished.get(stream) ?? '') + first, ...rest];
    this.#unfinished.set(stream, (lines.pop() ?? '').replace(CLEAR_LINE, ''));
    for (const line of lines) this.#finished.push({ stream, line: line.replace(CLEAR_LINE, '') });
  }
}
