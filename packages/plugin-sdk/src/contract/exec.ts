import type { ProbeStatus } from './probe.ts';

export interface ExecOptions {
  /** 15,000 unless given. */
  timeoutMs?: number;
  /** For each of stdout and stderr; 4 MiB unless given. The program is ended when it has written more. */
  maxBytes?: number;
  /** Ends the program, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface ExecResult {
  /** `ok` for exit code 0 or a full buffer; `unavailable` for a program that is not installed. */
  status: ProbeStatus;
  exitCode: number | null;
  /** Not yet redacted, since rules judge facts first. */
  stdout: string;
  /** Or why the program was not run. */
  stderr: string;
  truncated: boolean;
}
