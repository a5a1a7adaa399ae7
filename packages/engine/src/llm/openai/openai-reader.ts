import type { ReplyEnd } from '../backend.ts';
import { classifyError } from '../classify-error.ts';
import { ProviderFailure } from '../failure.ts';
import type { ReplyReader } from '../http/read-reply.ts';
import { countOf, isObject, objectOf, objectsOf, parseArguments, textOf, type JsonObject } from '../json-values.ts';
import { ToolCallDeltas } from './tool-call-deltas.ts';

/** DeepSeek wants its `reasoning_content` back, and Gemini the `extra_content` of the message and of each call. */
export interface OpenAiReplay {
  reasoning?: string;
  extra?: unknown;
  callExtras?: Record<string, unknown>;
}

export class OpenAiReader implements ReplyReader {
  readonly #deltas = new ToolCallDeltas();
  readonly #replay: OpenAiReplay = {};
  #finishReason = '';
  #usage: JsonObject = {};

  get finished(): boolean {
    return this.#finishReason !== '';
  }

  readEvent(chunk: JsonObject): string | undefined {
    const groq = objectOf(chunk.x_groq);
    if (groq.error) throw classifyError(JSON.stringify(groq));
    this.#usage = [chunk.usage, groq.usage].find(isObject) ?? this.#usage;

    const [choice] = objectsOf(chunk.choices);
    if (!choice) return undefined;
    this.#finishReason = textOf(choice.finish_reason) || this.#finishReason;
    if (choice.error) throw classifyError(JSON.stringify({ error: choice.error }));
    if (this.#finishReason === 'error') throw new ProviderFailure('server-error');
    if (this.#finishReason === 'content_filter')
      throw new ProviderFailure('filtered', 'its content filter stopped it.');

    const delta = objectOf(choice.delta ?? choice.message);
    for (const call of objectsOf(delta.tool_calls)) this.#deltas.add(call);
    if (delta.extra_content) this.#replay.extra = delta.extra_content;
    if (typeof delta.reasoning_content === 'string') {
      this.#replay.reasoning = (this.#replay.reasoning ?? '') + delta.reasoning_content;
    }
    // Mistral sends a list of parts.
    const parts = objectsOf(delta.content).map((part) => (part.type === 'text' ? textOf(part.text) : ''));
    return textOf(delta.content) + parts.join('') + textOf(delta.refusal);
  }

  readDocument(document: JsonObject): string {
    const text = this.readEvent(document);
    if (text === undefined) throw new ProviderFailure('bad-response', 'JSON without "choices".');
    return text;
  }

  end(): ReplyEnd {
    const truncated = this.#finishReason === 'length';
    const calls = this.#deltas.finish();
    const extras = calls.filter(({ extra }) => extra).map(({ id, extra }) => [id, extra] as const);
    if (extras.length > 0) this.#replay.callExtras = Object.fromEntries(extras);
    return {
      type: 'end',
      truncated,
      toolCalls: calls.map(({ id, name, json }) => ({ id, name, input: parseArguments(json, truncated) })),
      inputTokens: countOf(this.#usage.prompt_tokens),
      outputTokens: countOf(this.#usage.completion_tokens),
      replay: Object.keys(this.#replay).length > 0 ? this.#replay : undefined,
    };
  }
}
