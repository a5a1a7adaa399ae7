import type { ChatCompletionCreateParams, ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import type { AssistantMessage, Message, ModelRequest } from '../model.ts';
import type { OpenAiReplay } from './openai-reader.ts';

/** What a request can do without, when an error names it. `max_tokens` gives way to `max_completion_tokens`. */
export const OPTIONAL_PARAMETERS = [
  'stream_options',
  'max_tokens',
  'max_completion_tokens',
  'temperature',
  'reasoning_content',
  'stream',
] as const;

export type Parameter = (typeof OPTIONAL_PARAMETERS)[number];

export function openAiRequest(
  model: string,
  { messages, tools, maxTokens, temperature }: ModelRequest,
  refused: ReadonlySet<Parameter>,
): ChatCompletionCreateParams {
  const unlessRefused = <T>(name: Parameter, value: T): T | undefined => (refused.has(name) ? undefined : value);
  const body = {
    model,
    messages: messages.map((message) => wireMessage(message, refused)),
    tools: tools?.map((tool) => ({ type: 'function' as const, function: tool })),
    temperature: unlessRefused('temperature', temperature),
    ...(refused.has('max_tokens')
      ? { max_completion_tokens: unlessRefused('max_completion_tokens', maxTokens) }
      : { max_tokens: maxTokens }),
  };
  if (refused.has('stream')) return body;
  return { ...body, stream: true, stream_options: unlessRefused('stream_options', { include_usage: true }) };
}

function wireMessage(message: Message, refused: ReadonlySet<Parameter>): ChatCompletionMessageParam {
  if (message.role === 'assistant') return assistantMessage(message, refused);
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.toolCallId, content: message.content };
  return message;
}

function assistantMessage(
  { content, toolCalls = [], replay }: AssistantMessage,
  refused: ReadonlySet<Parameter>,
): ChatCompletionMessageParam {
  const { reasoning, extra, callExtras } = (replay?.data ?? {}) as OpenAiReplay;
  const calls = toolCalls.map(({ id, name, input }) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: JSON.stringify(input) },
    extra_content: callExtras?.[id],
  }));
  const replayed = {
    extra_content: extra,
    reasoning_content: refused.has('reasoning_content') ? undefined : reasoning,
  };
  return { role: 'assistant', content, tool_calls: calls.length > 0 ? calls : undefined, ...replayed };
}
