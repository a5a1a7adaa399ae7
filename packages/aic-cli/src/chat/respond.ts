import type { ChatSession } from './chat-session.ts';
import { runShorthand } from './shorthands.ts';
import { runSlashLine } from './slash/run-slash-line.ts';

/** Acts on one message of the user's. Returns the model's answer, if it was one for the model. */
export async function respond(session: ChatSession, message: string, signal: AbortSignal): Promise<string | undefined> {
  try {
    if (message.startsWith('/')) await runSlashLine(session, message, signal);
    else if (!(await runShorthand(session, message, signal))) {
      session.transcript.asking();
      return await session.agent.ask(message, session.turn(signal));
    }
    return undefined;
  } finally {
    session.view.setActivity(undefined);
  }
}
