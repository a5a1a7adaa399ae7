import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import type { TimerDefinition, TimerStatus } from '@aic/plugin-sdk';
import type { Context } from '../config/context.ts';
import { lastingPath } from '../config/lasting-path.ts';
import { writePrivateFile } from '../store/private-files.ts';
import { scheduler } from './service-manager.ts';
import { unitEnvironment, type TimedUnit, type Unit } from './unit.ts';

export async function installTimer(
  context: Context,
  [program, ...aic]: Readonly<Unit['argv']>,
  { args, env, ...timer }: TimerDefinition,
  { load }: { load: boolean },
): Promise<string> {
  const manager = scheduler(context);
  // A service manager takes HOME from the password file, which need not be the one that aic's paths came from.
  const inherited = { HOME: context.paths.home, ...unitEnvironment(context) };
  const lasting = (path: string): string => lastingPath(context.paths, path);
  const argv: Unit['argv'] = [lasting(program), ...aic.map(lasting), ...args];
  const unit: TimedUnit = { ...timer, argv, env: { ...inherited, ...env } };
  for (const [file, text] of Object.entries(manager.render(unit))) writePrivateFile(file, text);
  const [file] = manager.filesOf(unit.name);
  if (load) {
    await manager.load(unit.name).catch((error: unknown) => {
      context.warn(`${file} was written, but is not loaded.`);
      throw error;
    });
  }
  return file;
}

export async function uninstallTimer(
  context: Context,
  name: string,
  { load }: { load: boolean },
): Promise<string | undefined> {
  const manager = scheduler(context);
  const present = manager.filesOf(name).filter((file) => existsSync(file));
  if (load && present.length > 0)
    await manager.unload(name).catch((error: unknown) => context.warn((error as Error).message));
  for (const file of present) rmSync(file);
  return present[0];
}

export function timerStatus(context: Context, name: string): TimerStatus {
  const manager = scheduler(context);
  const [file] = manager.filesOf(name);
  if (!existsSync(file)) return { installed: false, file };
  const intervalSecs = manager.intervalIn(readFileSync(file, 'utf8'));
  return { installed: true, file, writtenAt: statSync(file).mtime, intervalSecs };
}
