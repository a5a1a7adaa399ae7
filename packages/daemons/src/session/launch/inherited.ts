import { readFileSync } from 'node:fs';
import type { Environment } from '@aic/engine/config/paths';
import type { SessionOptions } from '../options.ts';

/** What an outer session or an outer shell's hooks have set, and means nothing on a new terminal. */
const OF_ANOTHER_SHELL = /^AIC_(?:SESSION|SHELL)_/;

/**
 * The environment for the captured shell. One that takes over from a shell in the midst of its startup files gets the
 * environment that that shell was given, or else every `PATH=x:$PATH` in them would count twice.
 */
export function inheritedEnvironment(
  env: Environment,
  { attach, 'at-startup': atStartup }: SessionOptions,
): Environment {
  const given = attach !== undefined && atStartup ? givenEnvironment(attach) : undefined;
  const level = attach !== undefined && env.SHLVL ? { SHLVL: String(Math.max(0, Number(env.SHLVL) - 1)) } : {};
  return Object.fromEntries(
    Object.entries(given ?? { ...env, ...level }).filter(([name]) => !OF_ANOTHER_SHELL.test(name)),
  );
}

/** The soft limit on open files that we were started with. Node raises its own, and the shell must not inherit that. */
export function inheritedFileLimit(): string | undefined {
  return /^Max open files +(\d+)/m.exec(readProc(process.ppid, 'limits') ?? '')?.[1];
}

function givenEnvironment(pid: string): Environment | undefined {
  const entries = readProc(pid, 'environ')?.split('\0') ?? [];
  const pairs = entries.flatMap((entry) => {
    const equals = entry.indexOf('=');
    return equals > 0 ? [[entry.slice(0, equals), entry.slice(equals + 1)] as const] : [];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function readProc(pid: string | number, file: string): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return undefined;
  }
}
