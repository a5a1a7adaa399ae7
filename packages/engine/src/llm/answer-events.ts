import type { ReplyEvent } from './backend.ts';
import { ProviderFailure } from './failure.ts';
import type { ModelRequest } from './model.ts';
import { ThinkFilter } from './think-filter.ts';

const MAX_ANSWER_CHARS = 1_000_000;

/** A reply without the model's thinking. One that holds nothing else, or never stops, is a failure. */
export async function* answerEvents(
  reply: AsyncIterable<ReplyEvent>,
  { messages }: ModelRequest,
): AsyncGenerator<ReplyEvent> {
  const filter = new ThinkFilter();
  let length = 0;
  for await (const event of reply) {
    const text = event.type === 'text' ? filter.write(event.text) : filter.end();
    length += text.length;
    if (length > MAX_ANSWER_CHARS) throw new ProviderFailure('too-large', 'over a million characters.');
    if (text !== '') yield { type: 'text', text };
    if (event.type === 'text') continue;
    // After a tool's result, a model may rightly have nothing to add.
    if (length === 0 && event.toolCalls.length === 0 && messages.at(-1)?.role !== 'tool') {
      throw new ProviderFailure(
        'empty-answer',
        event.truncated ? 'it used up its tokens before it began to answer.' : '',
      );
    }
    yield event;
  }
}
