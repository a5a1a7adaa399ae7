import type { Context } from '../../config/context.ts';
import { systemReason } from '../../config/system-error.ts';
import { DataKeys } from '../../store/data-keys.ts';
import { readJsonLines } from '../../store/json-lines.ts';
import { unsealEntry } from './chat-writer.ts';
import { chatFile, type SavedChat } from './chat-files.ts';

/** What tells saved chats apart. Undefined, after a warning, for one that cannot be read. */
export function firstQuestions(context: Context, chats: readonly SavedChat[]): (string | undefined)[] {
  const keys = new DataKeys(context);
  return chats.map(({ id }) => {
    try {
      for (const line of readJsonLines(chatFile(context.paths, id), context.warn)) {
        const entry = unsealEntry(keys, line);
        if (entry.type === 'question') return entry.text;
      }
    } catch (error) {
      context.warn(systemReason(error));
    }
    return undefined;
  });
}
