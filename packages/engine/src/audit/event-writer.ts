import { AicError, isAicError } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { systemReason } from '../config/system-error.ts';
import { ChainWriter } from './chain-writer.ts';
import type { AuditEvent } from './entry.ts';
import { keepWaiting } from './waiting-events.ts';

const SLOW_FAILURE_MS = 5000;
const REST_MS = 60_000;

/** Keeps events in the chain or, failing that, in the runtime folder. Those that arrive together share one flush. */
export class EventWriter {
  readonly #context: Context;
  readonly #chain: ChainWriter;
  #next: { events: AuditEvent[]; kept: Promise<void> } | undefined;
  #idle: Promise<unknown> = Promise.resolve();
  /** A frozen keychain or lock holder is waited for once, and not again for every event. */
  #resting: { until: number; error: unknown } | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#chain = new ChainWriter(context);
  }

  write(event: AuditEvent): Promise<void> {
    if (!this.#next) {
      const events: AuditEvent[] = [];
      const kept = this.#idle.then(() => {
        this.#next = undefined;
        return this.#appendOrWait(events);
      });
      this.#next = { events, kept };
      this.#idle = kept.catch(() => undefined);
    }
    this.#next.events.push(event);
    return this.#next.kept;
  }

  async #appendOrWait(events: AuditEvent[]): Promise<void> {
    const started = Date.now();
    if (this.#resting && started < this.#resting.until) return this.#wait(events, this.#resting.error);
    try {
      await this.#chain.append(events);
    } catch (error) {
      if (Date.now() - started > SLOW_FAILURE_MS) this.#resting = { until: Date.now() + REST_MS, error };
      await this.#wait(events, error);
    }
  }

  async #wait(events: AuditEvent[], cause: unknown): Promise<void> {
    const { paths, warn } = this.#context;
    const [reason, hint] = isAicError(cause)
      ? [cause.message, cause.hint]
      : [`The audit log in ${paths.state} cannot be written: ${systemReason(cause)}.`, 'Run `aic doctor`.'];
    try {
      const file = await keepWaiting(this.#context, events);
      warn(`${reason} Audit lines wait in ${file} and join the log when they can. ${hint}`);
    } catch (error) {
      const message = `${reason} Nor can audit lines wait in ${paths.runtime}: ${systemReason(error)}.`;
      throw new AicError('audit.unwritable', message, { hint, cause });
    }
  }
}
