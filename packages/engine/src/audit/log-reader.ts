import { existsSync } from 'node:fs';
import { rotatedLogs, type AuditFiles } from './audit-files.ts';
import { parseEntry, type StoredEntry } from './entry.ts';
import { FileLines } from './file-lines.ts';

export interface LogLine {
  file: string;
  /** From 1, counted from the end at which reading began. */
  number: number;
  content: ReturnType<typeof parseEntry>;
}

/** The whole chain, rotated parts included, as it was at the moment of opening. */
export class LogReader {
  readonly #rotated: string[];
  readonly #live: FileLines | undefined;

  constructor(files: AuditFiles) {
    this.#rotated = rotatedLogs(files);
    this.#live = existsSync(files.log) ? new FileLines(files.log) : undefined;
  }

  *lines(direction: 'forwards' | 'backwards'): Generator<LogLine> {
    const parts = [...this.#rotated, ...(this.#live ? [this.#live] : [])];
    for (const part of direction === 'forwards' ? parts : parts.reverse()) {
      const file = typeof part === 'string' ? new FileLines(part) : part;
      try {
        let number = 0;
        for (const text of file[direction]()) {
          number++;
          if (text !== '') yield { file: file.path, number, content: parseEntry(text) };
        }
      } finally {
        if (file !== part) file.close();
      }
    }
  }

  /** The first entry met in that direction. */
  first(direction: 'forwards' | 'backwards'): StoredEntry | undefined {
    for (const { content } of this.lines(direction)) if (typeof content !== 'string') return content;
    return undefined;
  }

  close(): void {
    this.#live?.close();
  }
}
