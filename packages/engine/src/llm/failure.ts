export type FailureKind =
  | 'auth'
  | 'not-found'
  | 'quota'
  | 'rate-limited'
  | 'context-overflow'
  | 'tools-unsupported'
  | 'bad-tool-call'
  | 'rejected'
  | 'redirected'
  | 'server-error'
  | 'unreachable'
  | 'disconnected'
  | 'timeout'
  | 'too-large'
  | 'bad-response'
  | 'filtered'
  | 'empty-answer'
  | 'cli-missing'
  | 'cli-failed';

const PASSING: readonly FailureKind[] = ['rate-limited', 'server-error', 'disconnected', 'bad-tool-call'];
const OUTAGES: readonly FailureKind[] = [
  'rate-limited',
  'server-error',
  'disconnected',
  'unreachable',
  'timeout',
  'bad-response',
  'cli-failed',
];

/** Why one try failed. Its message is the provider's own reason, not yet fit to show. */
export class ProviderFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    reason = '',
    readonly details: { status?: number; retryAfterMs?: number } = {},
  ) {
    super(reason);
  }

  /** The same request may work in a moment. */
  get isPassing(): boolean {
    return PASSING.includes(this.kind);
  }

  /** The provider is unwell. A wrong key or request is the user's to mend, and the mended one must go through at once. */
  get isOutage(): boolean {
    return OUTAGES.includes(this.kind);
  }
}
