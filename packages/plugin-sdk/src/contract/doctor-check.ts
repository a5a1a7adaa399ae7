import type { Host } from './host.ts';

/** One line of `aic doctor`. Checks run side by side. One that throws, or overruns its time, fails. */
export interface DoctorCheck {
  id: string;
  /** A few words, for people. */
  name: string;
  /** 15 unless given. */
  timeoutSecs?: number;
  /** Only looks: a change belongs in the result's `fix`. Undefined leaves the check out of the report. */
  run(host: Host, options: DoctorOptions): DoctorResult | undefined | Promise<DoctorResult | undefined>;
}

export interface DoctorOptions {
  /** `--session`. */
  readonly session: string | undefined;
  /** `--probe-tools`: the user allows a call that may cost money. */
  readonly probeTools: boolean;
  /** Aborted when the check's time is up. */
  readonly signal: AbortSignal;
}

export type DoctorResult = { status: 'pass'; detail: string } | DoctorProblem;

export interface DoctorProblem {
  /** `fail` makes doctor exit with 1, so an optional part that is merely not set up is a `warn` at most. */
  status: 'warn' | 'fail';
  detail: string;
  /** What the user should do. */
  remedy: string;
  /** A repair that loses nothing, for `--fix`. It returns what it did, and the check is then run again. */
  fix?(): string | Promise<string>;
}
