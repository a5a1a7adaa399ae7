/** The longest piece of a word that is dropped at a cut, so that half a secret does not get past the redactor. */
const MAX_FRAGMENT = 4096;

export interface Output {
  /** All of it, unless bytes were left out. */
  head: string;
  /** What followed the bytes that were left out. */
  tail: string;
  omittedBytes: number;
}

/** Keeps the start and the end of a stream in bounded memory. */
export class OutputBuffer {
  readonly #headBytes: number;
  readonly #tailBytes: number;
  readonly #head: Buffer[] = [];
  #tail: Buffer = Buffer.alloc(0);
  #total = 0;

  constructor(headBytes: number, tailBytes: number) {
    this.#headBytes = headBytes;
    this.#tailBytes = tailBytes;
  }

  get totalBytes(): number {
    return this.#total;
  }

  write(chunk: Buffer): void {
    const room = Math.max(this.#headBytes - this.#total, 0);
    this.#total += chunk.length;
    if (room > 0) this.#head.push(chunk.subarray(0, room));
    if (chunk.length <= room) return;
    const joined = Buffer.concat([this.#tail, chunk.subarray(room)]);
    this.#tail = joined.subarray(Math.max(joined.length - this.#tailBytes, 0));
  }

  finish(): Output {
    const start = Buffer.concat(this.#head);
    if (start.length + this.#tail.length === this.#total) {
      return { head: Buffer.concat([start, this.#tail]).toString(), tail: '', omittedBytes: 0 };
    }
    const head = start.subarray(0, start.length - fragmentLength(Buffer.from(start.subarray(-MAX_FRAGMENT)).reverse()));
    const tail = this.#tail.subarray(fragmentLength(this.#tail.subarray(0, MAX_FRAGMENT)));
    return { head: head.toString(), tail: tail.toString(), omittedBytes: this.#total - head.length - tail.length };
  }
}

/** How many bytes lie between a cut, at the start of `edge`, and the nearest end of a line or else of a word. */
function fragmentLength(edge: Buffer): number {
  return [edge.indexOf('\n'), edge.indexOf(' ')].find((index) => index >= 0) ?? edge.length;
}
