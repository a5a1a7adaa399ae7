import { ask, type Reply } from '@aic/daemons/protocol/client';
import { MAX_COMMANDS } from '@aic/daemons/protocol/messages';
import { AicError } from '@aic/plugin-sdk';
import type { RecordSource } from './record-source.ts';

/** A session may have megabytes of output to digest before it answers. */
const PATIENCE_MS = 5000;

/** Undefined if no session listens on `socket`. */
export async function sessionSource(socket: string): Promise<RecordSource | undefined> {
  function answerOf<Answer>(reply: Reply<Answer>): Answer | undefined {
    if (reply.status === 'ok') return reply.answer;
    if (reply.status === 'refused') return undefined;
    throw new AicError('session.unreachable', `The session at ${socket} could not be read: ${reply.reason}.`, {
      hint: 'Open a new terminal, or run the command as `aic run -- COMMAND`.',
    });
  }

  const last = await ask(socket, 'GetLastCommand', undefined, PATIENCE_MS);
  if (last.status === 'absent') return undefined;
  const newest = answerOf(last)?.CommandData;
  return {
    newest: () => Promise.resolve(newest),
    list: async () =>
      answerOf(await ask(socket, 'GetRecentCommands', { count: MAX_COMMANDS, output: false }, PATIENCE_MS))
        ?.CommandRecords ?? [],
    // The Rust tool's sessions refuse this request, and have listed the output already.
    withOutput: async (listed) =>
      answerOf(await ask(socket, 'GetCommand', { id: listed.id }, PATIENCE_MS))?.CommandData ?? listed,
  };
}
