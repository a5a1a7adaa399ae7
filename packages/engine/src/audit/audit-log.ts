import type { Context } from '../config/context.ts';
import { systemReason } from '../config/system-error.ts';
import type { Redactor } from '../redact/redactor.ts';
import type { EventWriter } from './event-writer.ts';

const MAX_STRING_LENGTH = 16_384;

export class AuditLog {
  readonly #context: Context;
  readonly #redactor: Redactor;
  #writer: Promise<EventWriter> | undefined;

  constructor(context: Context, redactor: Redactor) {
    this.#context = context;
    this.#redactor = redactor;
  }

  /** Redacts `data` and appends it. Rejects if it could be kept nowhere: for a model's action, which then must not happen. */
  async record(kind: string, data: Record<string, unknown>): Promise<void> {
    // Added after redacting, which would take it for a web session's secret.
    const session_id = /^[0-9a-f]{1,16}$/i.exec(this.#context.env.AIC_SESSION_ID ?? '')?.[0];
    const redacted = { session_id, ...this.#redactor.redactJson(data) };
    const event = { ts: new Date().toISOString(), kind, data: bounded(redacted) };
    this.#writer ??= import('./event-writer.ts').then(({ EventWriter }) => new EventWriter(this.#context));
    await (await this.#writer).write(event);
  }

  /** As `record`, but a failure is only a warning: for work that must go on with nothing writable. */
  async tryRecord(kind: string, data: Record<string, unknown>): Promise<void> {
    try {
      await this.record(kind, data);
    } catch (error) {
      this.#context.warn(`This run is not audited. ${systemReason(error)}`);
    }
  }
}

/** A copy with long strings cut. They go through UTF-8, because other JSON parsers refuse half of a surrogate pair. */
function bounded(data: Record<string, unknown>): Record<string, unknown> {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => {
    if (typeof value !== 'string') return value;
    const rest = value.length - MAX_STRING_LENGTH;
    return Buffer.from(value.slice(0, MAX_STRING_LENGTH)).toString() + (rest > 0 ? `… [${rest} more characters]` : '');
  }) as Record<string, unknown>;
}
