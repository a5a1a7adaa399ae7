import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Context } from '@aic/engine/config/context';

/** `load` only loads it. `install` also writes the manifest of its commands, and `check` tries the whole contract. */
export type Depth = 'load' | 'install' | 'check';

export interface Inspection {
  /** Ids by kind of contribution, and `commands`. */
  contributions: Record<string, string[]>;
  problems: string[];
}

const LIMIT_SECS = 60;

/** Inspects a plugin in a process of its own, since its code may exit, loop or print. */
export async function inspectApart(
  { env, paths }: Context,
  root: string,
  depth: Depth,
  signal: AbortSignal,
): Promise<Inspection> {
  const child = fork(join(paths.install, 'bin/aic.cjs'), ['_inspect-plugin', depth, root], {
    env,
    signal,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: LIMIT_SECS * 1000,
    killSignal: 'SIGKILL',
  });
  let inspection: Inspection | undefined;
  child.once('message', (message) => (inspection = message as Inspection));
  await once(child, 'close');
  const problem = child.killed
    ? `its code did not finish within ${LIMIT_SECS} s`
    : 'its code ended the process that loaded it';
  return inspection ?? { contributions: {}, problems: [problem] };
}
