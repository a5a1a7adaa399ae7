import type { Host } from './host.ts';

/** Long-lived work that runs inside aicd. It shares the process with the others, so it must not block or exit. */
export interface DaemonService {
  id: string;
  /**
   * Returns once the service is up, or undefined if the user has not turned it on. One that throws, or takes more than
   * 10 s, is shown as failed by `aic daemon status` and `aic doctor`.
   */
  start(host: Host, context: ServiceContext): RunningService | undefined | Promise<RunningService | undefined>;
}

export interface ServiceContext {
  /** Aborted when aicd begins to stop, also for a service that is still starting. */
  readonly signal: AbortSignal;
  /** Writes a line to aicd's log, redacted and marked with the service's id. */
  readonly log: (level: LogLevel, message: string, fields?: Record<string, unknown>) => void;
}

export type LogLevel = 'error' | 'warn' | 'info' | 'debug';

export interface RunningService {
  /** Finishes what is under way. aicd waits 5 s for it. */
  stop(): void | Promise<void>;
}
