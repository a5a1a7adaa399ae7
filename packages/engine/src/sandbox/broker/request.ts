import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { AT_FDCWD } from '../linux/open-flags.ts';

const PATH_MAX = 4096;

/** A call that a confined thread waits in. What is read of it is copied once, so the thread cannot change it later. */
export class Request {
  readonly id: bigint;
  readonly number: number;
  readonly #process: string;
  readonly #notification: Buffer;

  /** Takes a `struct seccomp_notif`. */
  constructor(notification: Buffer) {
    this.#notification = notification;
    this.id = notification.readBigUInt64LE(0);
    this.#process = `/proc/${notification.readUInt32LE(8)}`;
    this.number = notification.readInt32LE(16);
  }

  int(argument: number): number {
    return this.#notification.readInt32LE(32 + argument * 8);
  }

  /** A mode for a new file, less the thread's umask. */
  newMode(argument: number): number {
    const umask = /^Umask:\s*(\d+)/m.exec(readFileSync(`${this.#process}/status`, 'utf8'))?.[1] ?? '077';
    return this.int(argument) & ~Number.parseInt(umask, 8);
  }

  /** Up to `length` bytes at a pointer; undefined for NULL. */
  memory(argument: number, length: number): Buffer | undefined {
    const address = this.#notification.readBigUInt64LE(32 + argument * 8);
    if (address === 0n) return undefined;
    const bytes = Buffer.alloc(length);
    const fd = openSync(`${this.#process}/mem`, 'r');
    try {
      readSync(fd, bytes, 0, length, address);
      return bytes;
    } finally {
      closeSync(fd);
    }
  }

  text(argument: number): string {
    const memory = this.memory(argument, PATH_MAX) ?? Buffer.alloc(1);
    const bytes = memory.subarray(0, memory.indexOf(0));
    if (!isUtf8(bytes)) throw new Error('The name is not UTF-8.');
    return bytes.toString();
  }

  /** The file behind a descriptor, as a path that this process can open. */
  descriptor(argument: number): string {
    const fd = this.int(argument);
    return fd === AT_FDCWD ? `${this.#process}/cwd` : `${this.#process}/fd/${fd}`;
  }

  /** A path argument, relative to the thread's folder or to the descriptor in `folder`, as this process can open it. */
  path(argument: number, folder?: number): string {
    const text = this.text(argument);
    if (text.startsWith('/')) return text.replace(/^\/proc\/(?:self|thread-self)(?=\/)/, this.#process);
    const base = folder === undefined ? `${this.#process}/cwd` : this.descriptor(folder);
    return text === '' ? base : `${base}/${text}`;
  }
}
