import type { Redacted } from '@aic/plugin-sdk';
import type { Message } from '../../llm/model.ts';

/** The history with its calls and results as text, since providers refuse them in a request that offers no tools. */
export function plainHistory(messages: readonly Message[]): Message[] {
  return messages.map((message): Message => {
    if (message.role === 'tool') return { role: 'user', content: `Tool result:\n${message.content}` as Redacted };
    if (message.role !== 'assistant' || !message.toolCalls) return message;
    const calls = message.toolCalls.map(({ name, input = {} }) => `Called ${name} ${JSON.stringify(input)}`);
    return { role: 'assistant', content: [message.content, ...calls].join('\n').trim() as Redacted };
  });
}
