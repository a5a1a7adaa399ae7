import type { Config } from '../config/schema.ts';
import { formatUsd } from '../llm/usage/totals.ts';
import type { PromptUsage, Usage } from '../registry/usage.ts';

const DEFAULTS = { steps_per_turn: 20, seconds_per_turn: 900, changes_per_turn: 10 };

/** The limits of one chat and of its current turn. Each check answers with the limit that was reached, if one was. */
export class Budget {
  readonly #limits: NonNullable<Config['limits']> & typeof DEFAULTS;
  readonly #now: () => number;
  readonly #chat = { tokens: 0, costUsd: 0 };
  #turn: { steps: number; changes: number; startedAt: number };

  constructor({ limits }: Config, now: () => number) {
    this.#limits = { ...DEFAULTS, ...limits };
    this.#now = now;
    this.#turn = { steps: 0, changes: 0, startedAt: now() };
  }

  startTurn(): void {
    this.#turn = { steps: 0, changes: 0, startedAt: this.#now() };
  }

  /** Call before each request to the model. */
  takeStep(): string | undefined {
    return this.outOfTime() ?? this.#reached('steps_per_turn', this.#turn.steps++);
  }

  get spent(): { readonly tokens: number; readonly costUsd: number } {
    return this.#chat;
  }

  /** The cap that a prompt would pass. Its answer is not known yet, and may still pass one. */
  tooDear({ inputTokens, costUsd }: PromptUsage): string | undefined {
    const { tokens_per_chat: maxTokens = Infinity, cost_per_chat_usd: maxCost = Infinity } = this.#limits;
    const [tokens, cost] = [this.#chat.tokens, this.#chat.costUsd];
    if (tokens + inputTokens > maxTokens) {
      return `limits.tokens_per_chat is ${maxTokens}: this chat has used ${tokens}, and the next request needs about ${inputTokens}.`;
    }
    if (cost + (costUsd ?? 0) <= maxCost) return undefined;
    return `limits.cost_per_chat_usd is ${formatUsd(maxCost)}: this chat has cost ${formatUsd(cost)}, and the next request needs about ${formatUsd(costUsd ?? 0)}.`;
  }

  /** Call after each request. */
  spend({ inputTokens, outputTokens, costUsd }: Usage): void {
    this.#chat.tokens += inputTokens + outputTokens;
    this.#chat.costUsd += costUsd ?? 0;
  }

  outOfTime(): string | undefined {
    return this.#reached('seconds_per_turn', (this.#now() - this.#turn.startedAt) / 1000);
  }

  outOfChanges(): string | undefined {
    return this.#reached('changes_per_turn', this.#turn.changes);
  }

  countChange(): void {
    this.#turn.changes += 1;
  }

  /** The time that the user takes to answer is not the turn's. */
  async offTheClock<T>(wait: () => Promise<T>): Promise<T> {
    const from = this.#now();
    try {
      return await wait();
    } finally {
      this.#turn.startedAt += this.#now() - from;
    }
  }

  #reached(key: keyof NonNullable<Config['limits']>, used: number): string | undefined {
    const limit = this.#limits[key];
    return limit !== undefined && used >= limit ? `The limit of ${limit} in limits.${key} is reached.` : undefined;
  }
}
