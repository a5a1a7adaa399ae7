import { unlessAborted } from '@aic/engine/config/deadlines';
import { nearNames } from '@aic/engine/config/nearest-name';
import { AicError } from '@aic/plugin-sdk';
import { notice } from '../../ui/notices.ts';
import type { ChatSession } from '../chat-session.ts';
import type { ChatCommand } from './chat-command.ts';
import { findCommand, listCommands } from './command-table.ts';

/** Neither the line nor what it prints reaches the model or the history. */
export async function runSlashLine(session: ChatSession, line: string, signal: AbortSignal): Promise<void> {
  const [typed = ''] = line.slice(1).split(/\s/, 1);
  const commands = await listCommands(session);
  const command = findCommand(commands, typed || 'help');
  if (!command) throw unknownCommand(typed, commands);
  await session.services.redactor.loadStoredSecrets();
  session.view.setActivity(`/${command.name}`);
  const running = command.run(line.slice(1 + typed.length).trim(), session, signal);
  // Ctrl-C works even on a plugin that ignores it.
  const lines = await unlessAborted(Promise.resolve(running), signal);
  if (lines.length > 0) notice(lines.join('\n'));
}

function unknownCommand(typed: string, commands: readonly ChatCommand[]): AicError {
  const [near] = nearNames(
    typed,
    commands.map(({ name }) => name),
  );
  const hint = near ? `Did you mean /${near}?` : '/help lists the commands. To ask about a path, put a word before it.';
  return new AicError('chat.unknown-command', `Unknown command /${typed}. Nothing was sent to the model.`, {
    hint,
    exitCode: 2,
  });
}
