import { AicError } from '@aic/plugin-sdk';
import type { Message, ModelRequest, ToolDefinition } from '../../llm/model.ts';
import { estimateRequestTokens, estimateTokens } from '../../llm/tokens.ts';
import type { Services } from '../../registry/services.ts';
import { systemPrompt } from '../system-prompt.ts';
import { HistoryFitter } from './history-fitter.ts';
import { plainHistory } from './plain-history.ts';

const MAX_ANSWER_TOKENS = 4096;
const MIN_HISTORY_TOKENS = 150;
/** Of the prompt, at most. */
const TOOL_SHARE = 0.5;
/** OpenAI and Groq refuse a request with more. */
const MAX_TOOLS = 128;
const DROPPED_NOTE = '\n[aic] Earlier messages were dropped to fit the window. Look again at whatever you need.';

export type ChatRequest = Required<Pick<ModelRequest, 'messages' | 'tools' | 'maxTokens'>>;

/** Makes requests that fit a window, with room left for the answer. */
export class RequestBuilder {
  readonly #services: Services;
  readonly #fitter = new HistoryFitter();
  #window: number;

  constructor(services: Services, contextTokens: number) {
    this.#services = services;
    this.#window = contextTokens;
  }

  /** The provider refused this request as too long, so its window is smaller than the config says. */
  narrowBelow(refused: ChatRequest): void {
    this.#window = Math.floor(Math.min(this.#window * 0.7, estimateRequestTokens(refused)));
  }

  /** `closing` is a last word from aic to the model. */
  build(history: readonly Message[], offered: readonly ToolDefinition[], closing?: string): ChatRequest {
    const { redactor } = this.#services;
    const maxTokens = Math.min(MAX_ANSWER_TOKENS, Math.floor(this.#window / 4));
    const budget = this.#window - maxTokens;
    const tools = this.#toolsWithin(offered, budget * TOOL_SHARE);
    const system = (note: string): Message => ({
      role: 'system',
      content: redactor.redact(systemPrompt(this.#services, tools.length > 0) + note),
    });
    const last: Message[] = closing === undefined ? [] : [{ role: 'user', content: redactor.redact(closing) }];

    const room = budget - estimateRequestTokens({ messages: [system(DROPPED_NOTE), ...last], tools });
    if (room < MIN_HISTORY_TOKENS) throw tooSmall(this.#window);
    const { messages, dropped } = this.#fitter.fit(history, room);
    const body = tools.length > 0 ? messages : plainHistory(messages);
    return { messages: [system(dropped > 0 ? DROPPED_NOTE : ''), ...body, ...last], tools, maxTokens };
  }

  /** aic's own come first, so it is the plugins' that a small window loses. */
  #toolsWithin(offered: readonly ToolDefinition[], tokens: number): ToolDefinition[] {
    const allowed = offered.slice(0, MAX_TOOLS);
    if (offered.length > MAX_TOOLS) {
      const names = offered.slice(MAX_TOOLS).map(({ name }) => name);
      this.#services.warn(`A request takes ${MAX_TOOLS} tools at most, so these are left out: ${names.join(', ')}.`);
    }
    let left = tokens;
    const tools = allowed.filter((tool) => {
      const size = estimateTokens(JSON.stringify(tool));
      if (size > left) return false;
      left -= size;
      return true;
    });
    const omitted = allowed.filter((tool) => !tools.includes(tool)).map(({ name }) => name);
    if (omitted.length > 0) {
      this.#services.warn(`A window of ${this.#window} tokens has no room for these tools: ${omitted.join(', ')}.`);
    }
    return tools;
  }
}

function tooSmall(window: number): AicError {
  return new AicError('chat.window-too-small', `A window of ${window} tokens is too small for a chat.`, {
    hint: "Raise the provider's context_tokens, or choose another with --provider. 4,000 is enough.",
  });
}
