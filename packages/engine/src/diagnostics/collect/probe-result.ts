import type { ProbeStatus } from '@aic/plugin-sdk';
import { errorCode, systemReason } from '../../config/system-error.ts';

export interface ProbeResult {
  id: string;
  plugin: string | null;
  summary: string;
  status: ProbeStatus;
  duration_ms: number;
  /** Why it could not look or, if it could, the part that it missed. */
  detail: string | null;
  /** Raw: neither redacted nor stripped of escapes. Undefined unless the status is `ok`. */
  facts: unknown;
  /** The facts in words, equally raw. */
  lines: string[];
  /** The command line of a plugin's that the user has yet to allow, if that is why it was denied. */
  ungranted?: readonly string[];
}

/** Unwinds a probe that cannot go on. It never leaves the collection, which turns it into a result. */
export class CouldNotLook extends Error {
  constructor(
    readonly status: Exclude<ProbeStatus, 'ok'>,
    reason: string,
    readonly ungranted?: readonly string[],
  ) {
    super(reason);
  }
}

export function failureOf(error: unknown): Pick<ProbeResult, 'status' | 'detail' | 'ungranted'> {
  if (error instanceof CouldNotLook) return { status: error.status, detail: error.message, ungranted: error.ungranted };
  const { path } = (error ?? {}) as { path?: string };
  const detail = `${path === undefined ? '' : `${path}: `}${systemReason(error)}`;
  const code = errorCode(error);
  if (code === 'EACCES' || code === 'EPERM') return { status: 'denied', detail };
  return { status: code === 'ENOENT' ? 'unavailable' : 'error', detail };
}

/** By probe id, as finding rules take them. */
export function factsById(results: readonly ProbeResult[]): Record<string, unknown> {
  return Object.fromEntries(results.filter(({ status }) => status === 'ok').map(({ id, facts }) => [id, facts]));
}
