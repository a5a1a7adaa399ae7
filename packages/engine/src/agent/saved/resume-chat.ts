import type { Services } from '../../registry/services.ts';
import { DataKeys } from '../../store/data-keys.ts';
import { readJsonLines } from '../../store/json-lines.ts';
import { Conversation } from '../conversation.ts';
import { messageOf, type Entry } from '../entry.ts';
import { chatFile, findChat } from './chat-files.ts';
import { unsealEntry } from './chat-writer.ts';

/** Opens the saved chat whose id starts with `prefix`, or else the newest. A damaged entry costs only itself. */
export function resumeChat(services: Services, prefix?: string): Conversation {
  const { paths, warn } = services;
  const { id } = findChat(paths, prefix);
  const keys = new DataKeys(services);
  const entries: Entry[] = [];
  const failures: unknown[] = [];
  for (const line of readJsonLines(chatFile(paths, id), warn)) {
    try {
      entries.push(unsealEntry(keys, line));
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0 && entries.length === 0) throw failures[0];
  if (failures.length > 0) warn(`Chat ${id}: ${failures.length} of its entries are damaged, and were skipped.`);
  reissueAliases(services, entries);
  return new Conversation(services, id, entries);
}

/** A tool call gets the real value only of an alias that this process issued. */
function reissueAliases({ redactor }: Services, entries: readonly Entry[]): void {
  for (const message of entries.map(messageOf)) {
    if (!message || message.role === 'assistant') continue;
    const real = redactor.restore(message.content);
    if (real !== message.content) redactor.redact(real);
  }
}
