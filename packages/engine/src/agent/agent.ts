import { isAicError } from '@aic/plugin-sdk';
import { unlessAborted } from '../config/deadlines.ts';
import type { Message, Model, ToolDefinition } from '../llm/model.ts';
import type { Services } from '../registry/services.ts';
import type { ToolPipeline } from '../tools/tool-pipeline.ts';
import { takeModelStep, type Step } from './model-step.ts';
import { ToolRunner, type Turn } from './tool-runner.ts';
import { RequestBuilder, type ChatRequest } from './window/request-builder.ts';

const MAX_OVERFLOWS = 3;
const BEST_ANSWER =
  'Call no more tools. Give your best answer from the evidence so far, and say what is still unknown.';

/** The turn loop: the model calls tools until it can answer. */
export class Agent {
  /** Undefined until the provider has taken or refused a request with tools. */
  callsTools: boolean | undefined;
  readonly #requests: RequestBuilder;
  readonly #runner: ToolRunner;

  constructor(
    private readonly services: Services,
    private readonly model: Model,
    private readonly pipeline: ToolPipeline,
  ) {
    this.#requests = new RequestBuilder(services, model.contextTokens);
    this.#runner = new ToolRunner(services, pipeline);
    if (services.config.limits?.cost_per_chat_usd !== undefined && model.estimateCost(1, 1) === null) {
      services.warn(`limits.cost_per_chat_usd does not cover provider "${model.provider}" until its prices are set.`);
    }
  }

  /** Returns the answer. Throws an `AicError` if the provider fails or a cap is reached, and the signal's reason. */
  async ask(question: string, turn: Turn): Promise<string> {
    const { redactor } = this.services;
    const { budget } = this.pipeline;
    await redactor.loadStoredSecrets();
    await turn.conversation.add({ type: 'question', text: redactor.redact(question) });
    this.pipeline.startTurn();
    for (;;) {
      const limit = budget.takeStep();
      if (limit) turn.observer.note(`${limit} Asking for the best answer so far.`);
      const { message, finish } = await this.#step(turn, limit && `[aic] ${limit} ${BEST_ANSWER}`);
      if (!message.toolCalls) {
        if (finish === 'length') turn.observer.note('The answer was cut off at its length limit.');
        else if (message.content.trim() === '') turn.observer.note('The model gave no answer.');
        return message.content;
      }
      await this.#runner.runAll(message.toolCalls, turn);
    }
  }

  /** The first request that `question` would make. */
  async preview(question: string, history: readonly Message[]): Promise<ChatRequest> {
    const { redactor } = this.services;
    await redactor.loadStoredSecrets();
    const asked: Message = { role: 'user', content: redactor.redact(question) };
    return this.#requests.build([...history, asked], this.model.takesTools ? await this.#tools() : []);
  }

  /** One answer from the model, after adapting to a provider that takes no tools, or less text than was thought. */
  async #step(turn: Turn, closing: string | undefined): Promise<Step> {
    for (let overflows = 0; ;) {
      const tools = closing === undefined ? await unlessAborted(this.#tools(), turn.signal) : [];
      const request = this.#requests.build(turn.conversation.messages, tools, closing);
      const hasTools = request.tools.length > 0;
      const runs = request.tools.some(({ name }) => name === 'run_command');
      this.services.debug(
        `tool_specs=${request.tools.length} provider_tools=${String(hasTools)} run_command=${String(runs)}`,
      );
      try {
        const step = await takeModelStep(this.services, this.model, request, turn);
        if (hasTools) this.callsTools = true;
        return step;
      } catch (error) {
        const code = isAicError(error) ? error.code : undefined;
        if (code === 'llm.tools-unsupported' && hasTools) await this.#giveUpTools(turn);
        else if (code === 'llm.context-overflow' && overflows++ < MAX_OVERFLOWS) this.#requests.narrowBelow(request);
        else throw error;
      }
    }
  }

  async #tools(): Promise<ToolDefinition[]> {
    return this.callsTools === false ? [] : this.pipeline.descriptions();
  }

  async #giveUpTools({ observer }: Turn): Promise<void> {
    const { provider, model } = this.model;
    this.callsTools = false;
    observer.note(`${provider} (${model}) cannot call tools, so this is a plain chat.`);
    await this.services.audit.tryRecord('tool_calling_degraded', { provider, model });
  }
}
