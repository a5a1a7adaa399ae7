import type { ContentBlockParam, MessageCreateParamsStreaming } from '@anthropic-ai/sdk/resources/messages';
import type { Message, ModelRequest } from '../model.ts';
import { legalName } from '../tool-names.ts';

interface Turn {
  role: 'user' | 'assistant';
  content: ContentBlockParam[];
}

export function anthropicRequest(
  model: string,
  { messages, tools, maxTokens, temperature }: ModelRequest & { maxTokens: number },
): MessageCreateParamsStreaming {
  const system = messages.filter(({ role }) => role === 'system').map(({ content }) => content);
  return {
    model,
    max_tokens: maxTokens,
    stream: true,
    ...(temperature !== undefined && { temperature }),
    system: system.join('\n\n') || undefined,
    messages: turnsOf(messages.filter(({ role }) => role !== 'system')),
    tools: tools?.map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: { ...parameters, type: 'object' },
    })),
  };
}

/** Neighbours of one role are joined, since all the results of a turn's calls must be in the next message. */
function turnsOf(messages: readonly Message[]): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const content = blocksOf(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return turns;
}

function blocksOf(message: Message): ContentBlockParam[] {
  if (message.role === 'tool') {
    const { toolCallId, content, isError } = message;
    return [{ type: 'tool_result', tool_use_id: legalName(toolCallId), content, is_error: isError }];
  }
  // A blank text block is refused.
  const text: ContentBlockParam[] = message.content.trim() === '' ? [] : [{ type: 'text', text: message.content }];
  if (message.role !== 'assistant') return text;
  const thinking = (message.replay?.data ?? []) as ContentBlockParam[];
  const calls = (message.toolCalls ?? []).map(({ id, name, input }): ContentBlockParam => ({
    type: 'tool_use',
    id: legalName(id),
    name,
    input,
  }));
  return [...thinking, ...text, ...calls];
}
