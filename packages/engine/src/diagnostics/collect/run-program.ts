import { runFixed, type FixedOptions, type FixedResult } from '../../effects/run-fixed.ts';
import type { Services } from '../../registry/services.ts';
import { CouldNotLook } from './probe-result.ts';

const TIMEOUT_MS = 5000;

type Bounds = Pick<FixedOptions, 'timeoutMs' | 'maxBytes' | 'endsAtNul'>;

export type RunProgram = (argv: readonly string[], plugin: string | null, bounds?: Bounds) => Promise<FixedResult>;

export function gatedRunner(services: Services, signal: AbortSignal): RunProgram {
  return (argv, plugin, bounds) => runFixed(services, argv, { timeoutMs: TIMEOUT_MS, ...bounds, signal, plugin });
}

/** The output of a run that succeeded. Any other ends the probe, with the program's own reason. */
export function outputOf([program = '']: readonly string[], { status, exitCode, stdout, stderr }: FixedResult): string {
  if (status === 'ok') return stdout;
  if (status === 'timeout') throw new CouldNotLook(status, `${program} did not answer`);
  throw new CouldNotLook(status, stderr.trim().split('\n')[0] || `${program} exited with ${String(exitCode)}`);
}
