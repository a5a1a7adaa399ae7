import type { Failure, RuleAnswer } from '@aic/plugin-sdk';
import { subfoldersWith } from './near-paths.ts';
import { listOf } from './prose.ts';

/** For a tool that found no project here: the folders below that hold one. */
export function wrongFolder(failure: Failure, cause: string, ...markers: string[]): RuleAnswer {
  const { command, machine, retryAfter, sh } = failure;
  const folders = command ? subfoldersWith(machine, ...markers) : [];
  if (folders.length === 0) return { cause };
  return {
    cause: `${cause} There is one in ${listOf(folders)}.`,
    // Which of several projects was meant is not for a fix that may run unasked to choose.
    fixes: folders.length > 1 ? [] : [{ command: retryAfter(sh`cd ${folders}`), why: 'Run it where the project is.' }],
  };
}
