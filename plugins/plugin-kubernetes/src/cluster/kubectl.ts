import { AicError, type ExecOptions, type ExecResult, type ProbeStatus } from '@aic/plugin-sdk';

/** The Host's, or a probe's. */
export type Exec = (argv: readonly string[], bounds: Omit<ExecOptions, 'signal'>) => Promise<ExecResult>;

/** Runs kubectl in one context. */
export type Kubectl = (args: readonly string[], bounds?: Omit<ExecOptions, 'signal'>) => Promise<ExecResult>;

const NOT_FOUND = 127;

/** The cluster's state is unknown. A command reports it as an error, and the probe as its status. */
export class CouldNotLook extends AicError {
  constructor(
    readonly status: Exclude<ProbeStatus, 'ok'>,
    readonly reason: string,
    hint: string,
  ) {
    super(`kubernetes.${status}`, `Could not look at the cluster: ${reason}.`, { hint });
  }
}

/** No run outlasts `deadline`, a time on the clock of `performance.now()`. */
export function kubectlIn(exec: Exec, context: string | undefined, deadline: number): Kubectl {
  return (args, { timeoutMs = Infinity, maxBytes } = {}) =>
    exec(['kubectl', ...(context === undefined ? [] : ['--context', context]), ...args], {
      timeoutMs: Math.max(1, Math.round(Math.min(timeoutMs, deadline - performance.now()))),
      maxBytes,
    });
}

/** kubectl's own last word, without its log lines. */
export function complaintOf({ status, stderr, exitCode }: ExecResult): string {
  if (status === 'timeout') return 'no answer in time';
  const lines = stderr.split('\n').filter((line) => line.trim() !== '' && !/^[EWI]\d{4} /.test(line));
  const line = lines.findLast((each) => /^(?:error|unable|the connection)/i.test(each)) ?? lines[0];
  if (line === undefined) return `kubectl exited with ${String(exitCode)}`;
  return line.replace(/^error(?: from server(?: \(\w+\))?)?: | - did you specify.*|\.$/gi, '');
}

export function isForbidden({ stderr }: ExecResult): boolean {
  return /\(Forbidden\)| is forbidden: /.test(stderr);
}

export function failureOf(result: ExecResult, context?: string): CouldNotLook {
  const complaint = complaintOf(result);
  const reason = context === undefined ? complaint : `context ${context}: ${complaint}`;
  if (result.status === 'unavailable' || result.exitCode === NOT_FOUND) {
    return new CouldNotLook('unavailable', complaint, 'Install kubectl, or link the program itself into ~/.local/bin.');
  }
  if (result.status === 'denied' && result.exitCode === null) {
    return new CouldNotLook('denied', reason, "See [policy] in aic's config.");
  }
  if (isForbidden(result)) {
    return new CouldNotLook('denied', reason, 'Name a namespace that you may read: aic kubernetes -n NAMESPACE');
  }
  if (/Unauthorized|must be logged in|provide credentials|getting credentials/.test(result.stderr)) {
    return new CouldNotLook('denied', reason, 'Log in to the cluster again, so that kubectl get pods works.');
  }
  const isLate = result.status === 'timeout' || /timeout|deadline exceeded/i.test(complaint);
  return new CouldNotLook(
    isLate ? 'timeout' : 'error',
    reason,
    'Check the context, and the network or VPN: kubectl cluster-info',
  );
}
