import type { Plan } from './plan.ts';

/** The launcher's descriptors beyond stdio: it reads its order, reports how it fared, and hands over to the broker. */
export const LAUNCHER_FDS = { order: 3, report: 4, broker: 5 } as const;

/** Reported once the sandbox is in place. Without it, a launcher that crashed would pass for a command that failed. */
export const LAUNCHER_READY = 'confined\n';

export const CANNOT_CONFINE = 125;
export const CANNOT_EXECUTE = 126;
export const NOT_FOUND = 127;

export interface LaunchOrder {
  /** The file to execute. */
  program: string;
  argv: readonly string[];
  env: Record<string, string>;
  plan: Plan;
  /** The command's private, writable TMPDIR, where one could be made. */
  scratch: string | undefined;
  /** Whether the command may open the user's terminal. */
  terminal: boolean;
  /** The Landlock level to ask for. */
  abi: number;
}
