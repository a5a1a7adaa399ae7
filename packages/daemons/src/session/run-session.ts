import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { isatty } from 'node:tty';
import type { Paths } from '@aic/engine/config/paths';
import { isAicError } from '@aic/plugin-sdk';
import { inheritedEnvironment } from './launch/inherited.ts';
import { mustNotWrap } from './launch/never-wrap.ts';
import { findShell, hookedShell, plainShell, type ShellCommand } from './launch/shell-command.ts';
import { parseOptions, USAGE, type SessionOptions } from './options.ts';
import { readSettings } from './settings.ts';

/** All of aic-session. Resolves to its exit code. */
export async function runSession(args: string[], paths: Paths): Promise<number> {
  try {
    const options = parseOptions(args);
    if (!options.help && !options.version) return await runShell(options, paths);
    process.stdout.write(options.help ? USAGE : `aic-session ${installedVersion(paths)}\n`);
    return 0;
  } catch (error) {
    report(error);
    return isAicError(error) ? error.exitCode : 1;
  }
}

async function runShell(options: SessionOptions, paths: Paths): Promise<number> {
  // The shell that waits for us goes on as a plain one unless it is signalled.
  const waiting = options.attach === undefined ? undefined : Number(options.attach);
  if (waiting && mustNotWrap(process.env)) return 0;

  const shell = findShell(options.shell ?? (process.env.SHELL || '/bin/sh'), process.env);
  const env = inheritedEnvironment(process.env, options);
  const plain = plainShell(shell, env, options);
  if (!isatty(0) || !isatty(1)) return runUncaptured(plain);

  const settings = readSettings(paths, warn);
  const command = options['no-hook'] ? plain : hookedShell(shell, env, options, join(paths.install, 'dist', 'shell'));
  try {
    // Loading the native module is one of the things that can fail.
    const { Session } = await import('./session.ts');
    const { exitCode, shellExited } = await new Session(paths, command, settings).run(installedVersion(paths));
    if (waiting && shellExited) process.kill(waiting, 'SIGUSR2');
    return exitCode;
  } catch (error) {
    report(error);
    warn('This shell is not captured.');
    return waiting ? 1 : runUncaptured(plain);
  }
}

function runUncaptured({ argv: [shell, ...args], env }: ShellCommand): number {
  const { status, signal } = spawnSync(shell, args, { env, stdio: 'inherit' });
  return signal ? 128 + constants.signals[signal] : (status ?? 1);
}

function installedVersion({ install }: Paths): string {
  return (JSON.parse(readFileSync(join(install, 'package.json'), 'utf8')) as { version: string }).version;
}

function report(error: unknown): void {
  warn(isAicError(error) ? `${error.message} ${error.hint}` : String(error));
}

function warn(message: string): void {
  process.stderr.write(`aic-session: ${message}\n`);
}
