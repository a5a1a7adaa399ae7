import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import type { WebhookEvent } from './event.ts';
import { parseEvents, type LogFiles } from './read-log.ts';

/** Reads the events that were logged since it last looked, across a rotation. */
export class LogFollower {
  /** The inode of the file being followed, and how much of it has been read. */
  #inode: number | undefined;
  #offset: number;
  #lookedAt = Date.now();

  constructor(private readonly files: LogFiles) {
    const stats = statSync(files.current, { throwIfNoEntry: false });
    this.#inode = stats?.ino;
    this.#offset = stats?.size ?? 0;
  }

  next(): WebhookEvent[] {
    const { current, previous } = this.files;
    const since = this.#lookedAt;
    this.#lookedAt = Date.now();
    const stats = statSync(current, { throwIfNoEntry: false });
    if (!stats) return [];
    if (stats.ino === this.#inode && stats.size >= this.#offset) return this.#readOn(current);

    const isRotated = this.#inode === statSync(previous, { throwIfNoEntry: false })?.ino;
    const rest = isRotated && this.#inode !== undefined ? this.#readOn(previous) : [];
    this.#inode = stats.ino;
    this.#offset = 0;
    // A purge replaces the file with one that holds old events.
    return [...rest, ...this.#readOn(current).filter(({ ts }) => isRotated || Date.parse(ts) >= since)];
  }

  #readOn(file: string): WebhookEvent[] {
    const descriptor = openSync(file, 'r');
    try {
      const added = Buffer.alloc(Math.max(0, fstatSync(descriptor).size - this.#offset));
      readSync(descriptor, added, 0, added.length, this.#offset);
      const whole = added.lastIndexOf('\n') + 1;
      this.#offset += whole;
      return [...parseEvents(added.toString('utf8', 0, whole))];
    } finally {
      closeSync(descriptor);
    }
  }
}
