import { resumeChat } from '@aic/engine/agent/saved/resume-chat';
import { EngineChat, type ChatOptions } from '@aic/engine/host/engine-chat';
import type { Tool } from '@aic/plugin-sdk';
import type { WireFormat } from '@aic/test-kit/model-replies';
import { startModelServer, type ModelServer, type Reply } from '@aic/test-kit/model-server';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';

export const FORMATS = ['openai', 'anthropic'] as const;

interface Setup extends ChatOptions {
  format?: WireFormat;
  /** Further lines of the provider's table, and tables after it. */
  config?: string;
  tools?: Tool[];
  scratch?: ScratchHome;
  resume?: boolean;
}

const servers: ModelServer[] = [];

export async function closeServers() {
  await Promise.all(servers.splice(0).map((server) => server.close()));
}

export function calls(...list: [name: string, input: object | string][]): Reply {
  return { toolCalls: list.map(([name, input]) => ({ name, input })) };
}

export function tool(
  name: string,
  run: (input, context) => string | Promise<string>,
  effect: 'read' | 'change' = 'read',
): Tool {
  return { name, description: 'For a test.', parameters: { type: 'object' }, effect, run };
}

/** A real chat against a scripted model, with the test for its screen. */
export async function chatWith(replies: Reply[], setup: Setup = {}) {
  const { format, config, tools = [], scratch = scratchHome(), resume, ...options } = setup;
  const server = await startModelServer(...replies);
  servers.push(server);
  scratch.writeConfig(server.config(format, config));
  const engine = scratchEngine(scratch, [{ plugin: 'test', hooks: { tools: () => tools } }]);
  const chat = new EngineChat(engine, { ...options, conversation: resume ? resumeChat(engine) : undefined });
  const seen = { notes: [] as string[], text: '' };
  const observer = {
    asking() {},
    messageEnded() {},
    toolStarted() {},
    toolFinished() {},
    text: (piece: string) => void (seen.text += piece),
    note: (text: string) => void seen.notes.push(text),
  };
  const ask = (question: string, signal = new AbortController().signal) =>
    chat.agent.ask(question, { conversation: chat.conversation, observer, signal });
  return { server, scratch, engine, chat, seen, ask, lastPrompt: () => server.requests.at(-1)?.prompt ?? '' };
}

export function failureOf(work: Promise<unknown>): Promise<{ code: string; name: string; message: string }> {
  return work.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  );
}
