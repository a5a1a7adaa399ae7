import type { Context } from '../config/context.ts';

/** A unit file is plain text that others may be shown, so no variable that could hold a secret is among these. */
const PASSED_ON = [
  'PATH',
  'XDG_CONFIG_HOME',
  'XDG_STATE_HOME',
  'XDG_CACHE_HOME',
  'XDG_DATA_HOME',
  'AIC_LOG',
  'AIC_AUDIT_KEYCHAIN',
  'AIC_NO_KEYCHAIN',
];

/** A program for the user's service manager to keep running. */
export interface Unit {
  name: string;
  description: string;
  argv: [program: string, ...args: string[]];
  env: Record<string, string>;
}

export type UnitName = Pick<Unit, 'name'>;

/** systemd or launchd. */
export interface ServiceManager {
  fileOf(unit: UnitName): string;
  render(unit: Unit): string;
  /** Has the unit, whose file is written, start at each login. */
  enable(unit: UnitName): Promise<void>;
  start(unit: UnitName): Promise<void>;
  /** False if the manager does not have the unit, or cannot be reached. */
  startIfLoaded(unit: UnitName): Promise<boolean>;
  /** Also stops it. */
  disable(unit: UnitName): Promise<void>;
}

/** A program for it to run at intervals. */
export interface TimedUnit extends Unit {
  intervalSecs: number;
}

export interface Scheduler {
  /** The first holds the schedule. */
  filesOf(name: string): [string, ...string[]];
  /** The text of each file, by its path. */
  render(unit: TimedUnit): Record<string, string>;
  intervalIn(schedule: string): number | undefined;
  /** Starts the timer as its files now read, and at each login. */
  load(name: string): Promise<void>;
  unload(name: string): Promise<void>;
}

/** What a unit needs in order to use the same files as the user's shell. */
export function unitEnvironment({ env, paths }: Context): Record<string, string> {
  // Clients look in both of the usual runtime folders, so only an unusual one has to be named.
  const names = paths.runtimeCandidates.length === 1 ? [...PASSED_ON, 'XDG_RUNTIME_DIR'] : PASSED_ON;
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}
