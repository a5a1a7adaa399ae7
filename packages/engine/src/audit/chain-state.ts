import type { AuditFiles } from './audit-files.ts';
import { BEFORE_FIRST, isSignedBy, type Link, type StoredEntry } from './entry.ts';
import { readHead, type Head } from './head.ts';
import { LogReader } from './log-reader.ts';

/** The head and the two ends of the chain: all that a writer needs, whatever the chain's length. */
export class ChainState {
  readonly head: (key: Buffer) => Head;
  readonly #first: StoredEntry | undefined;
  readonly #last: StoredEntry | undefined;

  constructor(files: AuditFiles) {
    this.head = readHead(files);
    const reader = new LogReader(files);
    try {
      this.#first = reader.first('forwards');
      this.#last = reader.first('backwards');
    } finally {
      reader.close();
    }
  }

  get isEmpty(): boolean {
    return this.#last === undefined;
  }

  /** Whether the chain can go on with this key. Any one signature will do, since the others may have been tampered with. */
  fits(key: Buffer): boolean {
    if (this.isEmpty || typeof this.head(key) !== 'string') return true;
    return [this.#first, this.#last].some((end) => end && isSignedBy(key, end));
  }

  /** What the next line follows. Where the log falls short of the head, that is the head: the gap stays for good. */
  tip(key: Buffer): Link {
    const [head, last] = [this.head(key), this.#last];
    if (typeof head === 'string') return last?.entry ?? BEFORE_FIRST;
    return last && last.entry.seq > head.seq && isSignedBy(key, last) ? last.entry : head;
  }
}
