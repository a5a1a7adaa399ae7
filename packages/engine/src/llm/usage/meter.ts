import type { Services } from '../../registry/services.ts';
import type { ReplyEnd, ReplyEvent } from '../backend.ts';
import type { Usage } from '../../registry/usage.ts';
import { costOf, type Provider } from '../provider/provider.ts';
import { estimateTokens } from '../tokens.ts';
import { recordUsage } from './ledger.ts';

/** Counts what one request used: by the provider's report where there is one, else by estimate. */
export class UsageMeter {
  #output = '';
  #end: ReplyEnd | undefined;

  constructor(
    private readonly provider: Provider,
    private readonly feature: string,
    private readonly promptTokens: number,
  ) {}

  get usage(): Usage {
    const end = this.#end;
    const calls = end?.toolCalls.length ? JSON.stringify(end.toolCalls) : '';
    const inputTokens = end?.inputTokens ?? this.promptTokens;
    const outputTokens = end?.outputTokens ?? estimateTokens(this.#output + calls);
    const estimated = end?.inputTokens === undefined || end.outputTokens === undefined;
    return { inputTokens, outputTokens, estimated, costUsd: costOf(this.provider, inputTokens, outputTokens) };
  }

  async *watch(reply: AsyncIterable<ReplyEvent>): AsyncGenerator<ReplyEvent> {
    for await (const event of reply) {
      if (event.type === 'text') this.#output += event.text;
      else this.#end = event;
      yield event;
    }
  }

  /** Writes the request to the ledger, unless the model never began on it. */
  async book(services: Services): Promise<void> {
    if (!this.#end && this.#output === '') return;
    const { inputTokens, outputTokens, estimated, costUsd } = this.usage;
    await recordUsage(services, {
      ts: new Date().toISOString(),
      provider: this.provider.name,
      model: this.provider.model,
      feature: this.feature,
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      estimated,
      cost_usd: costUsd,
    });
    await services.onUsage?.(this.usage);
  }
}
