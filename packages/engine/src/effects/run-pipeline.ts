import { closeSync } from 'node:fs';
import type { Stage } from '../policy/verdict.ts';
import { signalGroup, type Exit, type Started, type Stdio } from '../sandbox/start-process.ts';
import { makePipe } from './make-pipe.ts';

/** Time to clean up after SIGTERM, as git does with its lock files; and then time to die after SIGKILL. */
const GRACE_MS = 300;

export interface ReadyStage extends Pick<Stage, 'stdout' | 'stderr'> {
  /** An exit instead, for a stage that cannot be started. */
  start(stdio: [Stdio, Stdio, Stdio]): Started | Exit;
}

/** Runs stages joined by pipes, and returns their exits: none if they were stopped. Nothing of them is left running. */
export async function runPipeline(
  stages: readonly ReadyStage[],
  output: { stdout: number; stderr: number },
  stop: AbortSignal,
): Promise<Exit[]> {
  const running: Started[] = [];

  try {
    const exits = startAll(stages, output, running);
    const ended = Promise.all(exits);
    const finished = await Promise.race([ended, whenAborted(stop)]);
    if (finished) return finished;

    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      for (const stage of running) signalGroup(stage, signal);
      await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, GRACE_MS).unref())]);
    }
    return [];
  } finally {
    for (const stage of running) {
      signalGroup(stage, 'SIGKILL');
      // Not even SIGKILL ends a process that waits on a hung mount. aic does not wait with it.
      stage.child.unref();
      for (const stream of stage.child.stdio) stream?.destroy();
    }
  }
}

function startAll(
  stages: readonly ReadyStage[],
  output: { stdout: number; stderr: number },
  running: Started[],
): Promise<Exit>[] {
  const pipes = stages.slice(1).map(makePipe);
  try {
    return stages.map((stage, index) => {
      const stdout: Stdio = stage.stdout === 'discard' ? 'ignore' : (pipes[index]?.write ?? output.stdout);
      const stderr = { keep: output.stderr, stdout, discard: 'ignore' as const }[stage.stderr];
      const started = stage.start([pipes[index - 1]?.read ?? 'ignore', stdout, stderr]);
      if (!('child' in started)) return Promise.resolve(started);
      running.push(started);
      return started.exit;
    });
  } finally {
    // A reader sees the end of its input, and a writer gets SIGPIPE, only when no copy of the other end is open.
    for (const fd of pipes.flatMap(({ read, write }) => [read, write])) closeSync(fd);
  }
}

function whenAborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve(undefined), { once: true }));
}
