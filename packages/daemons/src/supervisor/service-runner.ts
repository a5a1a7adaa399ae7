import { AsyncLocalStorage } from 'node:async_hooks';
import { within } from '@aic/engine/config/deadlines';
import { systemReason } from '@aic/engine/config/system-error';
import { createHost } from '@aic/engine/host/create-host';
import type { Services } from '@aic/engine/registry/services';
import type { DaemonService, RunningService, ServiceContext } from '@aic/plugin-sdk';
import type { ServiceStatus } from '../protocol/messages.ts';
import type { DaemonLog } from './daemon-log.ts';

export interface ServiceLimits {
  startSecs: number;
  stopSecs: number;
}

interface Slot {
  status: ServiceStatus;
  started?: Promise<RunningService | undefined>;
}

/** Runs plugins' services side by side, so that none can hold up another. */
export class ServiceRunner {
  readonly #slots: Slot[] = [];
  readonly #stopping = new AbortController();
  /** Follows a service into its timers and callbacks, to tell whose an uncaught error is. */
  readonly #current = new AsyncLocalStorage<Slot>();

  constructor(
    private readonly services: Services,
    private readonly log: Pick<DaemonLog, 'write'>,
    private readonly limits: ServiceLimits = { startSecs: 10, stopSecs: 5 },
  ) {}

  get statuses(): ServiceStatus[] {
    return this.#slots.map(({ status }) => status);
  }

  async start(): Promise<void> {
    const found = await this.services.registry.list('daemonServices');
    if (this.#stopping.signal.aborted) return;
    await Promise.all(
      found.map(async ({ plugin, definition }) => {
        const slot: Slot = { status: { id: definition.id, plugin, state: 'starting', reason: null } };
        this.#slots.push(slot);
        slot.started = this.#current.run(slot, () => this.#startOne(slot, definition));
        await within(this.limits.startSecs, slot.started).catch((error: unknown) => this.#fail(slot, error));
      }),
    );
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(
      this.#slots.map(({ status, started }) => {
        const stopped = started?.catch(() => undefined).then((running) => running?.stop());
        return within(this.limits.stopSecs, stopped).catch((error: unknown) =>
          this.log.write('warn', 'service did not stop cleanly', { service: status.id, reason: systemReason(error) }),
        );
      }),
    );
  }

  /** Call from the process's handler of uncaught errors. */
  reportUncaught(error: unknown): void {
    const slot = this.#current.getStore();
    if (slot) this.#fail(slot, error);
    else this.log.write('error', 'uncaught error', { reason: error instanceof Error ? error.stack : String(error) });
  }

  async #startOne({ status }: Slot, service: DaemonService): Promise<RunningService | undefined> {
    const log: ServiceContext['log'] = (level, message, fields) =>
      this.log.write(level, message, { ...fields, service: status.id });
    const running = await service.start(createHost(this.services), { signal: this.#stopping.signal, log });
    Object.assign(status, { state: running ? 'running' : 'off', reason: null });
    log(running ? 'info' : 'debug', `service is ${status.state}`);
    return running;
  }

  #fail({ status }: Slot, error: unknown): void {
    const reason = this.services.redactor.redact(error instanceof Error ? error.message : String(error));
    Object.assign(status, { state: 'failed', reason });
    this.log.write('error', 'service failed', { service: status.id, reason });
  }
}
