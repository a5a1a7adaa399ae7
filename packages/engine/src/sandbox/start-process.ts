import { spawn, type ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import { errorCode, systemReason } from '../config/system-error.ts';
import { CANNOT_EXECUTE, NOT_FOUND } from './launch-order.ts';

export type Stdio = number | 'ignore';

export interface Launch {
  /** The file to execute. */
  program: string;
  argv: readonly string[];
  env: Record<string, string>;
  cwd: string;
  stdio: [Stdio, Stdio, Stdio];
  /** It stays in aic's process group and on its terminal. Otherwise it gets a session of its own. */
  terminal: boolean;
}

export interface Exit {
  /** As a shell reports it: 128 and the signal's number for one that was killed. */
  code: number;
  /** Why the command never started. */
  failure?: string;
}

export interface Started {
  child: ChildProcess;
  /** Never rejects. */
  exit: Promise<Exit>;
}

/** Starts a program as it is, with no sandbox. */
export function startProcess(
  { program, argv, env, cwd, stdio, terminal }: Launch,
  extraStdio: (number | 'pipe')[] = [],
): Started {
  const [argv0, ...args] = argv;
  const child = spawn(program, args, { argv0, env, cwd, stdio: [...stdio, ...extraStdio], detached: !terminal });
  const exit = new Promise<Exit>((resolve) => {
    child.on('error', (error) =>
      resolve({
        code: errorCode(error) === 'ENOENT' ? NOT_FOUND : CANNOT_EXECUTE,
        failure: `${program}: ${systemReason(error)}`,
      }),
    );
    child.on('exit', (code, signal) => resolve({ code: code ?? 128 + (signal ? constants.signals[signal] : 0) }));
  });
  return { child, exit };
}

/** Signals all that a command with a session of its own has started. */
export function signalGroup({ child }: Started, signal: NodeJS.Signals): void {
  try {
    if (child.pid !== undefined) process.kill(-child.pid, signal);
  } catch {
    // The group is already gone.
  }
}
