import { closeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { makePipe, readPipe } from './make-pipe.ts';
import { OutputBuffer, type Output } from './output-buffer.ts';

/** A daemon that a command left behind may hold the pipe open for ever. */
const DRAIN_MS = 100;

export interface OutputBounds {
  headBytes: number;
  tailBytes: number;
  /** A command that writes more than this is ended. */
  maxBytes: number;
  /** A NUL byte ends it too: the sign of a program that has said everything, but cannot exit. */
  endsAtNul?: boolean;
}

/** One output stream of a command line. Every stage that writes to it shares one pipe, which keeps their order. */
export class Capture {
  /** The descriptor to give to the stages. */
  readonly fd: number;
  readonly #buffer: OutputBuffer;
  readonly #stream: Socket;
  readonly #closed: Promise<void>;

  constructor({ headBytes, tailBytes, maxBytes, endsAtNul }: OutputBounds, onOverflow: () => void) {
    const pipe = makePipe();
    this.fd = pipe.write;
    this.#buffer = new OutputBuffer(headBytes, tailBytes);
    this.#stream = readPipe(pipe).on('data', (chunk: Buffer) => {
      this.#buffer.write(chunk);
      if (this.#buffer.totalBytes > maxBytes || (endsAtNul && chunk.includes(0))) onOverflow();
    });
    this.#closed = new Promise((resolve) => this.#stream.on('close', () => resolve()));
  }

  /** Call when the stages have ended. */
  async finish(): Promise<Output> {
    closeSync(this.fd);
    // An immediate runs after the next round of reads, so nothing that is already in the pipe is lost on a busy host.
    const timer = setTimeout(() => setImmediate(() => this.#stream.destroy()), DRAIN_MS);
    await this.#closed;
    clearTimeout(timer);
    return this.#buffer.finish();
  }
}
