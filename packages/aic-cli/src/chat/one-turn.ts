import { estimateRequestTokens } from '@aic/engine/llm/tokens';
import type { ChatOptions } from '@aic/engine/host/engine-chat';
import type { Services } from '@aic/engine/registry/services';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { dryRunOf, type DryRun } from '../explain/dry-run.ts';
import { noProvider } from '../explain/explaining.ts';
import { ChatSession } from './chat-session.ts';
import { exitCleanlyAfterHangUp } from './hang-up.ts';
import { leaveSoon } from '../startup/leave-soon.ts';
import { PlainView } from './plain-view.ts';
import { respond } from './respond.ts';

/** `aic chat WORDS`. Returns the document for `--json`. */
export function takeOneTurn(
  services: Services,
  options: ChatOptions,
  message: string,
  output: NodeJS.WriteStream | undefined,
): Promise<object> {
  return withSession(services, options, output, async (session) => {
    const { conversation, pipeline, host } = session;
    const earlier = conversation.records.length;
    await session.announce();
    const answer = await untilInterrupted((signal) => respond(session, message, signal));
    return {
      schema_version: 1,
      chat_id: conversation.isSaved ? conversation.id : null,
      answer: answer === undefined ? null : host.forTerminal(answer),
      tool_calls: conversation.records.slice(earlier),
      tokens: pipeline.budget.spent.tokens,
    };
  });
}

/** The first request of that turn, which is not sent. */
export function previewTurn(services: Services, options: ChatOptions, question: string): Promise<DryRun> {
  return withSession(services, options, undefined, async (session) => {
    if (!session.model) throw noProvider();
    const request = await session.agent.preview(question, session.conversation.messages);
    const messages = request.messages.map(({ role, content }) => ({ role, content }));
    return { ...dryRunOf(session.model, messages, estimateRequestTokens(request)), tools: request.tools };
  });
}

async function withSession<T>(
  services: Services,
  options: ChatOptions,
  output: NodeJS.WriteStream | undefined,
  work: (session: ChatSession) => Promise<T>,
): Promise<T> {
  const session = new ChatSession(services, new PlainView(process.stdin), options, output);
  exitCleanlyAfterHangUp();
  try {
    return await work(session);
  } finally {
    session.close();
    leaveSoon();
  }
}
