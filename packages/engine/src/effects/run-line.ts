import type { Pipeline } from '../policy/verdict.ts';
import { Capture, type OutputBounds } from './capture.ts';
import type { Output } from './output-buffer.ts';
import { runPipeline, type ReadyStage } from './run-pipeline.ts';

export interface PlannedPipeline extends Pick<Pipeline, 'join'> {
  /** Called when its turn comes, since what ran before it may have made its program or its files. */
  prepare(): Promise<ReadyStage[]>;
}

export interface Bounds extends OutputBounds {
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface LineResult {
  ending: 'exited' | 'timeout' | 'aborted' | 'overflow';
  /** The last stage's, as in a shell; null if the line was stopped. */
  exitCode: number | null;
  /** Not yet redacted. */
  stdout: Output;
  stderr: Output;
  /** Why stages never started. */
  failures: string[];
}

/** Runs pipelines joined by `;`, `&&` and `||`, within bounds and with no shell. */
export async function runLine(pipelines: readonly PlannedPipeline[], bounds: Bounds): Promise<LineResult> {
  const stopper = new AbortController();
  const stopFor = (ending: LineResult['ending']) => (): void => stopper.abort(ending);
  const [stdout, stderr] = [new Capture(bounds, stopFor('overflow')), new Capture(bounds, stopFor('overflow'))];
  const onAbort = stopFor('aborted');
  const timer = setTimeout(stopFor('timeout'), bounds.timeoutMs);
  if (bounds.signal?.aborted) onAbort();
  bounds.signal?.addEventListener('abort', onAbort);

  let exitCode: number | null = 0;
  const failures: string[] = [];
  let outputs: [Output, Output];
  try {
    for (const pipeline of pipelines) {
      if (pipeline.join === (exitCode === 0 ? '||' : '&&')) continue;
      const stages = await pipeline.prepare();
      const exits = stopper.signal.aborted
        ? []
        : await runPipeline(stages, { stdout: stdout.fd, stderr: stderr.fd }, stopper.signal);
      failures.push(...exits.flatMap((exit) => exit.failure ?? []));
      exitCode = exits.at(-1)?.code ?? null;
      if (exitCode === null) break;
    }
  } finally {
    clearTimeout(timer);
    bounds.signal?.removeEventListener('abort', onAbort);
    outputs = await Promise.all([stdout.finish(), stderr.finish()]);
  }
  const ending = exitCode === null ? (stopper.signal.reason as LineResult['ending']) : 'exited';
  return { ending, exitCode, stdout: outputs[0], stderr: outputs[1], failures };
}
