import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';
import { withFileLock } from '../store/file-lock.ts';
import { readDisposableJson, writePrivateFile } from '../store/private-files.ts';
import { ensureRuntimeFolder, existingRuntimeFolders } from '../store/runtime-folder.ts';
import { objectOf } from './json-values.ts';
import { addressOf, type Provider } from './provider/provider.ts';

const FAILURES = 5;
const WINDOW_MS = 60_000;
const OPEN_MS = 30_000;

/** Fails fast while a provider is down. Its state is a file, because every `aic` is a new process. */
export class CircuitBreaker {
  readonly #file: string;

  constructor(
    private readonly services: Services,
    private readonly provider: Provider,
    private readonly now: () => number = Date.now,
  ) {
    // The address is part of the key, so that a corrected endpoint is tried at once.
    const key = createHash('sha256')
      .update(`${provider.name}\n${addressOf(provider)}`)
      .digest('hex');
    this.#file = join(services.paths.runtime, `circuit-${key.slice(0, 16)}.json`);
  }

  check(): void {
    const seconds = Math.ceil(this.#read().openMs / 1000);
    if (seconds === 0) return;
    throw new AicError(
      'llm.circuit-open',
      `Provider "${this.provider.name}" failed ${FAILURES} times within a minute, so the circuit breaker is open and it was not asked.`,
      { hint: `Try again in ${seconds} s, or choose another provider with --provider.` },
    );
  }

  async noteFailure(): Promise<void> {
    try {
      ensureRuntimeFolder(this.services.paths);
      if (!(await withFileLock(`${this.#file}.lock`, () => this.#addFailure()))) return;
      const data = { provider: this.provider.name, failures: FAILURES, open_secs: OPEN_MS / 1000 };
      await this.services.audit.tryRecord('circuit_opened', data);
    } catch (error) {
      this.services.warn(`The provider's failure could not be noted in ${this.#file}: ${systemReason(error)}`);
    }
  }

  noteSuccess(): void {
    try {
      rmSync(this.#file, { force: true });
    } catch {
      // Old failures expire by themselves.
    }
  }

  /** True if this failure opened the circuit. */
  #addFailure(): boolean {
    const state = this.#read();
    if (state.openMs > 0) return false;
    const failures = [...state.failures, this.now()];
    const opens = failures.length >= FAILURES;
    writePrivateFile(this.#file, JSON.stringify({ failures, opened_at: opens ? this.now() : null }), {
      durable: false,
    });
    return opens;
  }

  #read(): { failures: number[]; openMs: number } {
    const { paths } = this.services;
    const state = objectOf(existingRuntimeFolders(paths).includes(paths.runtime) && readDisposableJson(this.#file));
    const now = this.now();
    // A time in the future means that the clock was set back.
    const within = (time: unknown, span: number): time is number =>
      typeof time === 'number' && time <= now && now - time < span;
    return {
      failures: Array.isArray(state.failures) ? state.failures.filter((time) => within(time, WINDOW_MS)) : [],
      openMs: within(state.opened_at, OPEN_MS) ? state.opened_at + OPEN_MS - now : 0,
    };
  }
}
