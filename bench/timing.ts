import { spawnSync } from 'node:child_process';
import type { ScratchHome } from '@aic/test-kit/scratch-home';

export interface TimedCommand {
  argv: [string, ...string[]];
  input?: string;
  env?: Record<string, string>;
  /** 0 unless given. A command that ends otherwise has not done the work being timed. */
  exitCode?: number;
}

export const BARE_NODE: TimedCommand = { argv: [process.execPath, '-e', '0'] };

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** Median milliseconds of each command. They take turns, so that a busy spell falls on all alike. */
export function timeCommands<Name extends string>(
  scratch: ScratchHome,
  commands: Record<Name, TimedCommand>,
  rounds = 30,
): Record<Name, number> {
  const entries = Object.entries<TimedCommand>(commands).map(([name, command]) => ({
    name,
    command,
    times: [] as number[],
  }));
  for (let round = 0; round <= rounds; round++) {
    for (const { command, times } of entries) {
      const milliseconds = timeOnce(scratch, command);
      if (round > 0) times.push(milliseconds);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

export function timeOnce(
  scratch: ScratchHome,
  { argv: [program, ...args], input, env, exitCode = 0 }: TimedCommand,
): number {
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd: scratch.cwd,
    env: { ...scratch.env, ...env },
    input,
    maxBuffer: Infinity,
  });
  const milliseconds = performance.now() - started;
  if (status !== exitCode)
    throw new Error(`${program} ${args.join(' ')} exited with ${String(status)}: ${String(stderr)}`);
  return milliseconds;
}
