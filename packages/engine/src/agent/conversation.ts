import type { ToolRecord } from '@aic/plugin-sdk';
import type { Message } from '../llm/model.ts';
import type { Services } from '../registry/services.ts';
import { messageOf, type Entry } from './entry.ts';
import { ChatWriter } from './saved/chat-writer.ts';
import { newChatId } from './saved/chat-files.ts';

/** What has been said and run in one chat. Each entry is saved as it is added. */
export class Conversation {
  readonly id: string;
  readonly entries: Entry[] = [];
  readonly messages: Message[] = [];
  /** Oldest first. */
  readonly records: ToolRecord[] = [];
  readonly #writer: ChatWriter;

  constructor(services: Services, id = newChatId(), earlier: readonly Entry[] = []) {
    this.id = id;
    this.#writer = new ChatWriter(services, id, earlier.length > 0);
    for (const entry of earlier) this.#take(entry);
  }

  /** Whether there is anything to resume. */
  get isSaved(): boolean {
    return this.#writer.hasWritten;
  }

  async add(entry: Entry): Promise<void> {
    this.#take(entry);
    await this.#writer.write(entry);
  }

  /** Gives the record its number. */
  async addRecord(unnumbered: Omit<ToolRecord, 'seq' | 'at'>, callId?: string): Promise<ToolRecord> {
    const record = { seq: this.records.length + 1, at: new Date().toISOString(), ...unnumbered };
    await this.add({ type: 'result', record, callId });
    return record;
  }

  #take(entry: Entry): void {
    this.entries.push(entry);
    if (entry.type === 'result') this.records.push(entry.record);
    const message = messageOf(entry);
    if (message) this.messages.push(message);
  }
}
