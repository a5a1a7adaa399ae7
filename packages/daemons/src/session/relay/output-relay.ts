import { readSync } from 'node:fs';
import type { Socket, SocketConstructorOpts } from 'node:net';
import { ReadStream } from 'node:tty';

const BUFFER_BYTES = 64 * 1024;
/** A read of a terminal gives at most about this much, so one that large suggests that more is waiting. */
const FULL_READ = process.platform === 'linux' ? 2048 : 512;
/** More than the kernel holds for a terminal. It ends the draining when a background job prints for ever. */
const MAX_DRAINED_BUFFERS = 4;

/** Copies what the shell prints to the user's terminal, through one buffer, and reads no more while that is behind. */
export class OutputRelay {
  private readonly buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  private readonly source: Socket;
  private behind = false;

  constructor(
    private readonly master: number,
    private readonly screen: Socket,
    /** Sees every byte, and returns those to show. */
    private readonly filter: (chunk: Buffer) => Buffer,
  ) {
    const onread = { buffer: this.buffer, callback: (length: number) => this.pass(this.readMore(length)) };
    this.source = new ReadStream(master, { onread } as SocketConstructorOpts);
    // macOS reports the end of the shell as a failed read.
    this.source.on('error', () => undefined).resume();
  }

  /** Relays what the shell has printed by now, without waiting for the event loop to notice it. */
  catchUp(): boolean {
    const length = this.behind ? 0 : this.read(0);
    if (length > 0 && !this.pass(this.readMore(length))) this.source.pause();
    return length > 0;
  }

  /** Resolves when the last output of a shell that has exited is on the user's terminal. */
  async drain(): Promise<void> {
    let budget = MAX_DRAINED_BUFFERS * BUFFER_BYTES;
    const chunks: Buffer[] = [];
    this.source.pause();
    await this.written('');
    this.source.pause();
    for (let length; budget > 0 && (length = this.read(0)) > 0; budget -= length) {
      chunks.push(Buffer.from(this.filter(this.buffer.subarray(0, length))));
    }
    await this.written(Buffer.concat(chunks));
  }

  private written(bytes: Buffer | string): Promise<unknown> {
    return new Promise((resolve) => this.screen.write(bytes, resolve));
  }

  /** Returns whether to go on reading. */
  private pass(length: number): boolean {
    this.screen.write(this.filter(this.buffer.subarray(0, length)), this.resume);
    this.behind = this.screen.writableLength > 0;
    return !this.behind;
  }

  private readonly resume = (): void => {
    if (!this.behind || this.screen.writableLength > 0) return;
    this.behind = false;
    this.source.resume();
  };

  /** Joins the reads that are already waiting, so that a flood takes few writes. */
  private readMore(length: number): number {
    let total = length;
    for (let last = length; last >= FULL_READ && total < BUFFER_BYTES; total += last) last = this.read(total);
    return total;
  }

  private read(offset: number): number {
    try {
      return readSync(this.master, this.buffer, offset, BUFFER_BYTES - offset, null);
    } catch {
      return 0;
    }
  }
}
