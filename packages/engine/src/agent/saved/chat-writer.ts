import { existsSync } from 'node:fs';
import { systemReason } from '../../config/system-error.ts';
import type { Services } from '../../registry/services.ts';
import { dataKey, type DataKey, type DataKeys } from '../../store/data-keys.ts';
import { appendJsonLines } from '../../store/json-lines.ts';
import type { Entry } from '../entry.ts';
import { chatFile, chatKeyId } from './chat-files.ts';

/** Appends a chat's entries to its file, each sealed on a line of its own, so that a kill can tear only the last. */
export class ChatWriter {
  hasWritten: boolean;
  readonly #services: Services;
  readonly #id: string;
  #unwritten: Entry[] = [];
  #key: DataKey | undefined;
  #isPurged = false;
  #queue = Promise.resolve();

  constructor(services: Services, id: string, exists: boolean) {
    this.#services = services;
    this.#id = id;
    this.hasWritten = exists;
  }

  /** Never rejects: a chat is needed most when the disk is full. What could not be written goes with the next entry. */
  write(entry: Entry): Promise<void> {
    this.#unwritten.push(entry);
    // A chat in which nothing was asked must not become the one that `--continue` opens.
    if (this.hasWritten || this.#unwritten.some(({ type }) => type === 'question')) {
      this.#queue = this.#queue.then(() => this.#flush());
    }
    return this.#queue;
  }

  async #flush(): Promise<void> {
    const { paths, redactor, warn } = this.#services;
    const entries = [...this.#unwritten];
    if (entries.length === 0 || this.#isPurged) return;
    // Its key has gone with it, so more lines could never be read, and would keep `--continue` from older chats.
    if (this.hasWritten && !existsSync(chatFile(paths, this.#id))) {
      [this.#isPurged, this.hasWritten] = [true, false];
      warn('This chat was purged, and is no longer being saved. /clear starts one that is.');
      return;
    }
    try {
      await redactor.saveAliases();
      const key = (this.#key ??= await dataKey(this.#services, chatKeyId(this.#id)));
      const lines = entries.map((entry) => ({ schema_version: 1, entry: key.seal(JSON.stringify(entry)) }));
      await appendJsonLines(chatFile(paths, this.#id), lines);
      this.#unwritten = this.#unwritten.slice(entries.length);
      this.hasWritten = true;
    } catch (error) {
      warn(`This chat is not being saved: ${systemReason(error)}`);
    }
  }
}

export function unsealEntry(keys: DataKeys, line: unknown): Entry {
  return JSON.parse(keys.unseal((line as { entry: string }).entry)) as Entry;
}
