import { systemReason } from '@aic/engine/config/system-error';
import type { ChatSession } from '../chat-session.ts';
import type { ChatCommand } from './chat-command.ts';
import { findCommand, listCommands } from './command-table.ts';

export interface Completion {
  label: string;
  summary?: string;
  /** The whole line once it is picked. It ends with a space if more may follow. */
  line: string;
  /** Enter picks it without its having been moved to. */
  isDefault?: boolean;
}

/** What could finish a line that starts with a slash. */
export async function completionsOf(session: ChatSession, text: string): Promise<Completion[]> {
  const oneLine = (words: string): string => session.host.forTerminal(words).replace(/\s+/g, ' ');
  const [name = '', ...words] = text.slice(1).split(/\s+/);
  const partial = words.pop();
  try {
    const commands = await listCommands(session);
    if (partial === undefined) {
      return namesFor(name.toLowerCase(), commands).map(([word, { usage, summary }]) => ({
        label: oneLine(`/${word}`),
        summary: oneLine(summary),
        line: oneLine(`/${word}${usage === '' ? '' : ' '}`),
        isDefault: name !== '',
      }));
    }
    const candidates = (await findCommand(commands, name)?.complete?.(words, session)) ?? [];
    const before = text.slice(0, text.length - partial.length);
    return candidates
      .map(oneLine)
      .filter((word) => word.startsWith(partial) && !words.includes(word))
      .map((word) => ({ label: word, line: `${before}${word} ` }));
  } catch (error) {
    session.services.debug(`completion: ${systemReason(error)}`);
    return [];
  }
}

/** An exact match comes first, so that Enter never turns `/snapshot` into `/snapshots`. */
function namesFor(typed: string, commands: readonly ChatCommand[]): [word: string, command: ChatCommand][] {
  return commands
    .flatMap((command): [string, ChatCommand][] => {
      const words = [command.name, ...(command.aliases ?? [])];
      const word = words.find((each) => each === typed) ?? words.find((each) => each.startsWith(typed));
      return word === undefined ? [] : [[word, command]];
    })
    .sort(([a], [b]) => Number(b === typed) - Number(a === typed));
}
