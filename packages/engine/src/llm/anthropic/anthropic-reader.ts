import type { ReplyEnd } from '../backend.ts';
import { ProviderFailure } from '../failure.ts';
import type { ReplyReader } from '../http/read-reply.ts';
import { countOf, objectOf, objectsOf, parseArguments, textOf, type JsonObject } from '../json-values.ts';
import { reportedTokens } from './reported-tokens.ts';

const TRUNCATIONS = ['max_tokens', 'model_context_window_exceeded'];
const THINKING = ['thinking', 'redacted_thinking'];

export class AnthropicReader implements ReplyReader {
  readonly #blocks = new Map<unknown, { block: JsonObject; json: string }>();
  readonly #usage: JsonObject = {};
  #stopReason = '';

  get finished(): boolean {
    return this.#stopReason !== '';
  }

  readEvent(event: JsonObject): string | undefined {
    if (event.type === 'ping') return undefined;
    if (event.type === 'content_block_start') return this.#startBlock(event.index, objectOf(event.content_block));
    if (event.type === 'content_block_delta') return this.#extendBlock(event.index, objectOf(event.delta));
    if (event.type === 'message_start') this.#noteOutcome(objectOf(event.message));
    if (event.type === 'message_delta') this.#noteOutcome({ ...objectOf(event.delta), usage: event.usage });
    return '';
  }

  readDocument(message: JsonObject): string {
    if (!Array.isArray(message.content)) throw new ProviderFailure('bad-response', 'JSON without "content".');
    this.#noteOutcome(message);
    return objectsOf(message.content)
      .map((block, index) => this.#startBlock(index, block))
      .join('');
  }

  end(): ReplyEnd {
    const truncated = TRUNCATIONS.includes(this.#stopReason);
    const blocks = [...this.#blocks.values()];
    const thinking = blocks.map(({ block }) => block).filter(({ type }) => THINKING.includes(textOf(type)));
    const toolCalls = blocks
      .filter(({ block }) => block.type === 'tool_use')
      .map(({ block, json }) => ({
        id: textOf(block.id),
        name: textOf(block.name),
        input: parseArguments(json, truncated),
      }));
    const replay = thinking.length > 0 ? thinking : undefined;
    return { type: 'end', truncated, toolCalls, replay, ...reportedTokens(this.#usage) };
  }

  #startBlock(index: unknown, block: JsonObject): string {
    // A stream opens a call with empty input and then sends the real one; a document has it here.
    const whole = Object.keys(objectOf(block.input)).length > 0;
    this.#blocks.set(index, { block, json: whole ? JSON.stringify(block.input) : '' });
    return block.type === 'text' ? textOf(block.text) : '';
  }

  #extendBlock(index: unknown, delta: JsonObject): string {
    const open = this.#blocks.get(index);
    if (open) {
      open.json += textOf(delta.partial_json);
      for (const key of ['thinking', 'signature']) {
        if (key in delta) open.block[key] = textOf(open.block[key]) + textOf(delta[key]);
      }
    }
    return textOf(delta.text);
  }

  #noteOutcome({ stop_reason, usage }: JsonObject): void {
    // Later counts replace earlier ones, and leave out or null those that have not changed.
    for (const [key, count] of Object.entries(objectOf(usage))) if (countOf(count)) this.#usage[key] = count;
    this.#stopReason = textOf(stop_reason) || this.#stopReason;
    if (this.#stopReason === 'refusal') throw new ProviderFailure('filtered');
  }
}
