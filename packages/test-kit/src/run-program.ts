import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { checkout, type ScratchHome } from './scratch-home.ts';

export interface RunOptions {
  /** Piped to stdin, which is otherwise `/dev/null`. */
  input?: string | Uint8Array;
  env?: Record<string, string>;
  cwd?: string;
}

export interface Outcome {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export function binPath(name: 'aic' | 'aic-session' | 'aicd'): string {
  return join(checkout, 'bin', `${name}.cjs`);
}

/** Runs a program in a scratch home, with no terminal at all. */
export async function runProgram(
  scratch: ScratchHome,
  [program, ...args]: [string, ...string[]],
  options: RunOptions = {},
): Promise<Outcome> {
  const child = spawn(program, args, {
    cwd: options.cwd ?? scratch.cwd,
    env: { ...scratch.env, ...options.env },
    stdio: [options.input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    // A session of its own, so that it cannot reach the developer's terminal through /dev/tty.
    detached: true,
  });
  child.stdin?.on('error', () => undefined).end(options.input);
  const [stdout, stderr] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    child.stderr ? text(child.stderr) : '',
    once(child, 'close'),
  ]);
  return { code: child.exitCode, signal: child.signalCode, stdout, stderr };
}

/** Runs the built aic. */
export function runAic(scratch: ScratchHome, args: string[], options: RunOptions = {}): Promise<Outcome> {
  return runProgram(scratch, [process.execPath, binPath('aic'), ...args], options);
}
