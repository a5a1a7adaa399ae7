import type { Redactor } from '../redact/redactor.ts';
import type { Message, ModelRequest, ToolMessage } from './model.ts';
import type { Provider } from './provider/provider.ts';
import { legalName } from './tool-names.ts';

const NO_RESULT = 'The call was interrupted, and has no result.';

export function replayOrigin({ name, model }: Provider): string {
  return `${name}/${model}`;
}

/**
 * The request as any provider will accept it. Its text is redacted once more, since the provider's own key may have
 * been fetched only now, and tool calls and definitions have not been through the redactor at all.
 */
export function prepareRequest(redactor: Redactor, provider: Provider, request: ModelRequest): ModelRequest {
  const messages = pairResults(redactor, request.messages).map((message): Message => {
    // Half of a surrogate pair, left by cutting text to length, is invalid JSON to the hosted APIs.
    const content = redactor.redact(Buffer.from(message.content).toString());
    if (message.role === 'tool') return { ...message, content };
    if (message.role !== 'assistant') return { role: message.role, content };
    return {
      role: 'assistant',
      content,
      // Broken arguments make some servers fail on every later request.
      toolCalls: message.toolCalls?.map(({ id, name, input = {} }) => ({
        id,
        name: legalName(name),
        input: redactor.redactJson(input),
      })),
      replay: message.replay?.origin === replayOrigin(provider) ? message.replay : undefined,
    };
  });
  const tools = request.tools?.map((tool) => ({ ...redactor.redactJson(tool), name: legalName(tool.name) }));
  return { ...request, messages, tools: tools?.length ? tools : undefined };
}

/** Each tool call is followed by exactly one result, also in a history that was interrupted or trimmed. */
function pairResults(redactor: Redactor, messages: readonly Message[]): Message[] {
  const paired: Message[] = [];
  let waiting = new Map<string, ToolMessage>();
  for (const message of messages) {
    if (message.role === 'tool') {
      const slot = waiting.get(message.toolCallId);
      if (slot) Object.assign(slot, { content: message.content, isError: message.isError });
    } else if (message.role !== 'assistant') paired.push(message);
    else if (message.content.trim() !== '' || message.toolCalls?.length) {
      const results = (message.toolCalls ?? []).map(({ id }): ToolMessage => ({
        role: 'tool',
        toolCallId: id,
        content: redactor.redact(NO_RESULT),
        isError: true,
      }));
      waiting = new Map(results.map((result) => [result.toolCallId, result]));
      paired.push(message, ...results);
    }
  }
  return paired;
}
