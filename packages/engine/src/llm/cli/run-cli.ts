import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { AicError } from '@aic/plugin-sdk';
import type { Context } from '../../config/context.ts';
import { systemReason } from '../../config/system-error.ts';
import { ensureRuntimeFolder } from '../../store/runtime-folder.ts';
import { ProviderFailure } from '../failure.ts';
import type { CliProvider } from '../provider/provider.ts';

const MAX_OUTPUT_MIB = 4;

interface Invocation {
  args: string[];
  env?: Record<string, string>;
  input: string;
  signal?: AbortSignal;
}

export interface CliOutcome {
  /** How it ended, unless with exit code 0. */
  failure: string | undefined;
  stdout: string;
  stderr: string;
}

/** Runs the program in an empty folder, with the prompt on stdin. Its whole process group ends with it. */
export async function runCli(context: Context, provider: CliProvider, invocation: Invocation): Promise<CliOutcome> {
  invocation.signal?.throwIfAborted();
  const cwd = emptyFolder(context);
  // It needs the user's environment to log in, but none of aic's own settings and secrets.
  const inherited = Object.entries(context.env).filter(([name]) => !/^(AIC_|OLDPWD$)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...invocation.env, PWD: cwd, NO_COLOR: '1' };
  const child = spawn(provider.program, invocation.args, { cwd, env, detached: true });

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(invocation.signal ? [invocation.signal] : [])]);
  const deadline = setTimeout(() => stop.abort(new ProviderFailure('timeout')), provider.timeoutSecs * 1000);
  const endGroup = (): void => killGroup(child);
  // A child that it leaves behind would hold the pipes open.
  child.once('exit', endGroup);
  process.once('exit', endGroup);
  try {
    child.stdin.on('error', () => undefined).end(invocation.input);
    const [stdout, stderr] = [collect(child.stdout, stop), collect(child.stderr, stop)];
    await once(child, 'close', { signal });
    return { failure: failureOf(child), stdout: stdout(), stderr: stderr() };
  } catch (error) {
    throw signal.aborted ? signal.reason : new ProviderFailure('cli-missing', `${systemReason(error)}.`);
  } finally {
    clearTimeout(deadline);
    process.off('exit', endGroup);
    if (signal.aborted) endGroup();
    for (const stream of child.stdio) stream?.destroy();
    rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The runtime folder comes first, since these programs also read instructions from the folders above their own. */
function emptyFolder({ paths, env }: Context): string {
  let reason = '';
  for (const parent of [() => ensureRuntimeFolder(paths), () => env.TMPDIR || '/tmp']) {
    try {
      return mkdtempSync(join(parent(), 'aic-cli-'));
    } catch (error) {
      reason = systemReason(error);
    }
  }
  throw new AicError('llm.cli-failed', `A CLI backend needs an empty folder, and none could be made: ${reason}.`, {
    hint: 'Point TMPDIR at a writable folder, or choose another provider with --provider.',
  });
}

function collect(stream: Readable, stop: AbortController): () => string {
  const chunks: Buffer[] = [];
  let bytes = 0;
  stream.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes <= MAX_OUTPUT_MIB * 2 ** 20) chunks.push(chunk);
    else stop.abort(new ProviderFailure('too-large', `over ${MAX_OUTPUT_MIB} MiB.`));
  });
  return () => Buffer.concat(chunks).toString();
}

function failureOf({ exitCode, signalCode }: ChildProcess): string | undefined {
  if (exitCode === 0) return undefined;
  return signalCode ? `it was killed by ${signalCode}` : `it exited with code ${String(exitCode)}`;
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is already empty.
  }
}
