import type { Services } from '../registry/services.ts';
import { answerEvents } from './answer-events.ts';
import { auditRequest } from './audit-request.ts';
import { finishOf, type Backend, type ReplyEnd, type ReplyEvent } from './backend.ts';
import { CircuitBreaker } from './circuit-breaker.ts';
import { describeFailure } from './describe-failure.ts';
import { ProviderFailure } from './failure.ts';
import type { ModelRequest, StreamEvent } from './model.ts';
import { openBackend } from './open-backend.ts';
import { prepareRequest, replayOrigin } from './prepare-request.ts';
import { costOf, type Provider } from './provider/provider.ts';
import { withRetries } from './retries.ts';
import { estimateRequestTokens } from './tokens.ts';
import { originalToolName } from './tool-names.ts';
import { checkDailyLimits } from './usage/daily-limits.ts';
import { UsageMeter } from './usage/meter.ts';

/** The one path to a provider: redact, check the limits, audit, send with retries, and book the usage. */
export class Requester {
  readonly #breaker: CircuitBreaker;
  #backend: Backend | undefined;

  constructor(
    private readonly services: Services,
    private readonly provider: Provider,
  ) {
    this.#breaker = new CircuitBreaker(services, provider);
  }

  async *stream(request: ModelRequest): AsyncGenerator<StreamEvent> {
    try {
      yield* this.#ask(request);
    } catch (error) {
      request.signal?.throwIfAborted();
      if (!(error instanceof ProviderFailure)) throw error;
      if (error.isOutage) await this.#breaker.noteFailure();
      throw describeFailure(this.services, this.provider, error);
    }
  }

  async *#ask(original: ModelRequest): AsyncGenerator<StreamEvent> {
    const { services, provider } = this;
    original.signal?.throwIfAborted();
    this.#breaker.check();
    const backend = (this.#backend ??= await openBackend(services, provider));
    await services.redactor.loadStoredSecrets();
    const request = prepareRequest(services.redactor, provider, original);

    const promptTokens = estimateRequestTokens(request);
    if (promptTokens > provider.contextTokens) {
      throw new ProviderFailure('context-overflow', `it is about ${promptTokens} tokens, and was not sent.`);
    }
    checkDailyLimits(services, provider, promptTokens);
    services.onPrompt?.({ inputTokens: promptTokens, costUsd: costOf(provider, promptTokens, 0) });
    await auditRequest(services, provider, request, promptTokens);

    const meter = new UsageMeter(provider, request.feature, promptTokens);
    let end: ReplyEnd | undefined;
    try {
      const attempt = (): AsyncIterable<ReplyEvent> => answerEvents(meter.watch(backend.send(request)), request);
      for await (const event of withRetries(services, provider, backend, attempt, request.signal)) {
        if (event.type === 'text') yield event;
        else end = event;
      }
    } finally {
      // An answer that was cut off or interrupted is paid for all the same.
      await meter.book(services);
    }
    if (!end) throw new ProviderFailure('disconnected');
    this.#breaker.noteSuccess();

    for (const call of end.toolCalls) {
      yield { type: 'tool-call', call: { ...call, name: originalToolName(call.name, original.tools) } };
    }
    const replay = end.replay === undefined ? {} : { replay: { origin: replayOrigin(provider), data: end.replay } };
    yield { type: 'done', finish: finishOf(end), usage: meter.usage, ...replay };
  }
}
