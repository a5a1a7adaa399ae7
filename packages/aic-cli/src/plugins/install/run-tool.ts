import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Context } from '@aic/engine/config/context';
import { errorCode } from '@aic/engine/config/system-error';
import { AicError } from '@aic/plugin-sdk';

/** One install: its circumstances, the folder that it works in, and Ctrl-C. */
export interface Staging extends Pick<Context, 'env' | 'paths'> {
  folder: string;
  signal: AbortSignal;
}

const LINES_SHOWN = 6;

const NPM_FLAGS = [
  '--ignore-scripts',
  // npm 10 runs the `prepare` script of a git dependency even so.
  '--git=false',
  // Should a dependency want one of our names, that fails here and reaches no registry.
  '--@aic:registry=file:///aic-is-on-no-registry',
  '--no-global',
  '--no-audit',
  '--no-fund',
  '--no-update-notifier',
  '--loglevel=error',
];

/** The user's own npm, with their registry and credentials. */
export function runNpm(staging: Staging, args: string[]): Promise<string> {
  return runTool(staging, 'npm', [...NPM_FLAGS, ...args]);
}

export async function runTool(
  { env, folder, signal }: Staging,
  program: 'git' | 'npm',
  args: string[],
): Promise<string> {
  // Inside a git hook, these would turn git to the user's own repository.
  const cleared = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  try {
    const { stdout } = await promisify(execFile)(program, args, { cwd: folder, env: { ...env, ...cleared }, signal });
    return stdout.trim();
  } catch (error) {
    signal.throwIfAborted();
    if (errorCode(error) === 'ENOENT') {
      throw new AicError('plugins.tool-missing', `This install takes ${program}, which is not on PATH.`, {
        hint: `Install ${program}, or use a tarball that bundles the plugin's dependencies.`,
      });
    }
    const said = (error as { stderr?: string }).stderr?.trim().split('\n').slice(0, LINES_SHOWN).join('\n');
    throw new AicError('plugins.fetch-failed', `${program} failed:\n${said ?? ''}`, {
      hint: 'Nothing was changed. Check the name or the address, and your access to it.',
      cause: error,
    });
  }
}
