import type { Tier } from '@aic/plugin-sdk';
import type { Output } from '../effects/output-buffer.ts';

/** What came of an action, before redaction. */
export interface RawOutcome {
  /** A command that ran to its end is `ok`, whatever its exit code. */
  status: 'ok' | 'error' | 'timeout';
  exitCode?: number | null;
  /** aic's own words to the model, which come before the output. */
  notes: string[];
  output?: Output;
  errorOutput?: Output;
}

/** One call of a tool, judged and planned but not yet approved. */
export interface Action {
  /** The start of its audit kinds. */
  kind: 'run_command' | 'tool';
  tier: Tier;
  /** What the audit log says of it. */
  facts: Record<string, unknown>;
  /** Why it cannot run at all. */
  refusal?: { status: 'blocked' | 'invalid'; reason: string };
  /** Whether it counts towards the turn's changes. */
  changes: boolean;
  /** Why the user must be asked, if at all. The answer to another call's question can shorten the list. */
  reasonsToAsk(): string[];
  /** Exactly what will happen, already escaped. */
  describe(): string[];
  /** Keeps what a yes means for later calls. */
  accept(): void | Promise<void>;
  run(signal: AbortSignal): Promise<RawOutcome>;
}
