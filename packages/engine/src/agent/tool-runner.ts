import { setMaxListeners } from 'node:events';
import type { Redacted, ToolRecord } from '@aic/plugin-sdk';
import type { ToolCall } from '../llm/model.ts';
import type { Services } from '../registry/services.ts';
import type { ToolPipeline } from '../tools/tool-pipeline.ts';
import type { Conversation } from './conversation.ts';
import type { TurnObserver } from './turn-observer.ts';

const MAX_PARALLEL = 8;

export interface Turn {
  conversation: Conversation;
  observer: TurnObserver;
  signal: AbortSignal;
}

type ToolTurn = Omit<Turn, 'observer'> & { observer: Pick<TurnObserver, 'toolStarted' | 'toolFinished'> };

/** Takes calls through the pipeline, and keeps a record of each. */
export class ToolRunner {
  constructor(
    private readonly services: Services,
    private readonly pipeline: ToolPipeline,
  ) {}

  /** Reads run side by side. A change runs alone, after what was called before it and before what was called after. */
  async runAll(calls: readonly ToolCall[], turn: Turn): Promise<void> {
    // Every call of the turn listens to it.
    setMaxListeners(0, turn.signal);
    let reads: ToolCall[] = [];
    for (const call of calls) {
      const changes = calls.length > 1 && (await this.pipeline.wouldChange(call.name, call.input));
      if (changes || reads.length === MAX_PARALLEL) {
        await this.#runTogether(reads, turn);
        reads = [];
      }
      if (changes) await this.run(call, turn);
      else reads.push(call);
    }
    await this.#runTogether(reads, turn);
  }

  /** A call with no id is the user's own. */
  async run({ id, name, input }: Omit<ToolCall, 'id'> & { id?: string }, turn: ToolTurn): Promise<ToolRecord> {
    const call = { tool: name, summary: this.#summarise(name, input) };
    turn.observer.toolStarted(call);
    const { corr, status, text } = await this.pipeline.call(name, input, turn.signal);
    const record = await turn.conversation.addRecord({ ...call, corr, status, output: text }, id);
    turn.observer.toolFinished(record);
    return record;
  }

  /** Even when interrupted, it returns only once every call's children are gone. */
  async #runTogether(calls: readonly ToolCall[], turn: Turn): Promise<void> {
    const outcomes = await Promise.allSettled(calls.map((call) => this.run(call, turn)));
    const failed = outcomes.find((outcome) => outcome.status === 'rejected');
    if (failed) throw failed.reason;
  }

  #summarise(name: string, input: ToolCall['input'] = {}): Redacted {
    const { redactor } = this.services;
    if (name === 'run_command' && typeof input.command === 'string') return redactor.redact(input.command);
    const given = Object.entries(redactor.redactJson(input));
    return redactor.redact(given.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(' '));
  }
}
