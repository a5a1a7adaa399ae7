import type { MountAnswer } from '@aic/plugin-sdk';
import { programPath, type Paths } from '../../config/paths.ts';
import { CouldNotLook } from './probe-result.ts';
import { outputOf, type RunProgram } from './run-program.ts';

/** How long a mount has to answer, counted by the child once it is running. */
export const PATIENCE_MS = 2000;
const START_MS = 3000;

export async function askMounts(run: RunProgram, paths: Paths, points: readonly string[]): Promise<MountAnswer[]> {
  const argv = [process.execPath, programPath(paths, 'ask-mounts'), ...points];
  const result = await run(argv, null, { timeoutMs: PATIENCE_MS + START_MS, endsAtNul: true });
  // The child ends by a signal, or cannot end at all, so its status says nothing. A whole line shows that it had its time.
  const end = result.stdout.indexOf('\n');
  if (end > 0) return JSON.parse(result.stdout.slice(0, end)) as MountAnswer[];
  outputOf(['the child process'], result);
  throw new CouldNotLook('error', 'the child process gave no answer');
}
