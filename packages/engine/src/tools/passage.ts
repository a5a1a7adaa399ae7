import { randomUUID } from 'node:crypto';
import { systemReason } from '../config/system-error.ts';
import type { Services } from '../registry/services.ts';
import type { Action, RawOutcome } from './action.ts';
import { present } from './present.ts';
import type { ToolResult, ToolStatus } from './tool-result.ts';

/** A call as far as it was understood: one with bad arguments has no tier. */
type Attempt = Pick<Action, 'kind' | 'facts'> & Partial<Pick<Action, 'tier'>>;

/** The audited part of one call: it is either refused, or recorded, run, redacted, capped and recorded again. */
export class Passage {
  readonly #services: Services;
  readonly #tool: string;
  readonly #corr = randomUUID();

  constructor(services: Services, tool: string) {
    this.#services = services;
    this.#tool = tool;
  }

  async refuse(status: ToolStatus, reason: string, action: Attempt): Promise<ToolResult> {
    const kind = `${action.kind}_${status === 'denied' ? 'denied' : 'blocked'}`;
    await this.#services.audit.tryRecord(kind, { ...this.#factsOf(action), status, reason });
    return this.#result(status, { notes: [`Not run. ${reason}`] }, action);
  }

  async run(action: Action, approved: boolean, signal: AbortSignal): Promise<ToolResult> {
    const { audit } = this.#services;
    try {
      await audit.record(`${action.kind}_${approved ? 'confirmed' : 'auto'}`, this.#factsOf(action));
    } catch (error) {
      const reason = `It could not be written to the audit log: ${systemReason(error)}`;
      this.#services.warn(`A tool call was not run. ${reason}`);
      return this.#result('blocked', { notes: [`Not run. ${reason}`] }, action);
    }

    const started = performance.now();
    const outcome = await action
      .run(signal)
      .catch((error: unknown): RawOutcome => ({ status: 'error', notes: [`The tool failed: ${systemReason(error)}`] }));
    const result = this.#result(outcome.status, outcome, action);
    await audit.tryRecord(`${action.kind}_finished`, {
      tool: this.#tool,
      corr: this.#corr,
      status: signal.aborted ? 'aborted' : result.status,
      exit_code: result.exitCode,
      duration_ms: Math.round(performance.now() - started),
      bytes: Buffer.byteLength(result.text),
    });
    signal.throwIfAborted();
    return result;
  }

  #factsOf({ facts, tier }: Attempt): Record<string, unknown> {
    return { ...facts, tool: this.#tool, corr: this.#corr, risk_level: tier };
  }

  #result(status: ToolStatus, outcome: Omit<RawOutcome, 'status'>, { tier }: Attempt): ToolResult {
    return { status, text: present(this.#services, outcome), corr: this.#corr, tier, exitCode: outcome.exitCode };
  }
}
