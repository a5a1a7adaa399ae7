import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

/** A file as long as it was when it was opened: a later append or rename does not change what is read. */
export class FileLines {
  readonly #descriptor: number;
  readonly #size: number;

  constructor(readonly path: string) {
    this.#descriptor = openSync(path, 'r');
    this.#size = fstatSync(this.#descriptor).size;
  }

  *forwards(): Generator<string> {
    let parts: Buffer[] = [];
    for (let start = 0; start < this.#size; start += CHUNK_BYTES) {
      let chunk = this.#read(start, Math.min(start + CHUNK_BYTES, this.#size));
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE)) {
        yield lineOf([...parts, chunk.subarray(0, at)]);
        [parts, chunk] = [[], chunk.subarray(at + 1)];
      }
      parts.push(chunk);
    }
    yield lineOf(parts);
  }

  *backwards(): Generator<string> {
    let parts: Buffer[] = [];
    for (let end = this.#size; end > 0; end -= CHUNK_BYTES) {
      let chunk = this.#read(Math.max(end - CHUNK_BYTES, 0), end);
      for (let at = chunk.lastIndexOf(NEWLINE); at >= 0; at = chunk.lastIndexOf(NEWLINE)) {
        yield lineOf([chunk.subarray(at + 1), ...parts.reverse()]);
        [parts, chunk] = [[], chunk.subarray(0, at)];
      }
      parts.push(chunk);
    }
    yield lineOf(parts.reverse());
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #read(start: number, end: number): Buffer {
    const chunk = Buffer.allocUnsafe(end - start);
    return chunk.subarray(0, readSync(this.#descriptor, chunk, 0, chunk.length, start));
  }
}

/** Trimming also drops the carriage return and the byte-order mark of a file that has been through Windows. */
function lineOf(parts: Buffer[]): string {
  return Buffer.concat(parts).toString().trim();
}
