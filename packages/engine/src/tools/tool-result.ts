import type { Redacted, Tier } from '@aic/plugin-sdk';

export type ToolStatus =
  /** It ran. A command may still have an exit code other than 0. */
  | 'ok'
  | 'error'
  | 'timeout'
  /** No such tool, or its arguments do not fit. */
  | 'invalid'
  /** The policy forbids it, or it could not be audited. */
  | 'blocked'
  /** It needed a yes, and got none. */
  | 'denied'
  | 'paused'
  | 'limit';

export interface ToolResult {
  status: ToolStatus;
  /** For the model, the card and `/raw` alike. */
  text: Redacted;
  /** Ties the call's lines in the audit log together. */
  corr: string;
  /** Absent for a call that was never classified. */
  tier?: Tier;
  exitCode?: number | null;
  /** It was not run again: this is the answer to the first such call of the turn. */
  repeated?: boolean;
}
