import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Context } from '../config/context.ts';
import { isWithin, realPath } from '../policy/real-path.ts';
import { maskedPaths } from '../policy/secret-paths.ts';
import { confinedEnvironment, pickVariables } from './environment.ts';
import { carve } from './carve.ts';
import type { Plan, Ports } from './plan.ts';
import type { Profile } from './profiles/profile.ts';
import { PROFILES } from './profiles/profiles.ts';
import { protectedPaths } from './protected-paths.ts';
import type { Settings } from './settings.ts';

export interface PlanRequest {
  workspace: string;
  settings: Settings;
  /** What scans found to be secret by name. */
  secrets: readonly string[];
  /** Secret-looking files that this command may read after all, such as a certificate. */
  unmasked?: readonly string[];
}

export interface Confinement {
  plan: Plan;
  env: Record<string, string>;
}

/** Composes the enabled profiles with the user's settings. Whatever is granted, a denial wins. */
export async function makePlan(context: Context, request: PlanRequest): Promise<Confinement> {
  const { workspace, settings } = request;
  const profiles = await Promise.all(settings.enable.map(async (name) => PROFILES[name](context, workspace)));
  const granted = (key: 'writable' | 'sockets' | 'unmasked'): string[] =>
    profiles.flatMap((profile) => profile[key] ?? []).map(realPath);

  const writable = [...granted('writable'), ...settings.add_dirs];
  const { configDir, state, cache, data, runtimeCandidates } = context.paths;
  // These are masked even before they exist, since aic may make them while the command runs.
  const own = [configDir, state, cache, data, ...runtimeCandidates].map(realPath);
  const places = maskedPaths(context);
  const secrets = [...places.filter((path) => existsSync(path)).map(realPath), ...request.secrets];
  const unmasked = [...granted('unmasked'), ...(request.unmasked ?? [])];

  // A secret folder stays masked but for the files in it that are needed.
  const masked = [...secrets.flatMap((secret) => carve(secret, unmasked, 'utf8')), ...own, ...settings.deny];
  const readOnly = neverWritten(context, request, writable, places);

  return {
    plan: {
      // A history file is often a link to /dev/null.
      masked: distinct(masked.filter((path) => !/^\/dev\/[^/]+$/.test(path))),
      readOnly: distinct(readOnly),
      readable: distinct([workspace, ...writable, ...settings.add_dirs_ro].filter((path) => path.startsWith('/dev/'))),
      writable: distinct(writable),
      sockets: distinct(granted('sockets')),
      tcp: allPorts(profiles, 'tcp'),
      udp: allPorts(profiles, 'udp'),
    },
    env: {
      ...confinedEnvironment(context),
      ...Object.fromEntries(profiles.flatMap((profile) => Object.entries(profile.env ?? {}))),
      ...pickVariables(context.env, [...profiles.flatMap((profile) => profile.envPass ?? []), ...settings.env_pass]),
    },
  };
}

/** Those of the paths that no command may change which a writable folder would otherwise reach. */
function neverWritten(context: Context, request: PlanRequest, writable: string[], places: string[]): string[] {
  if (writable.length === 0) return [];
  const isWritable = (path: string): boolean => writable.some((folder) => isWithin(path, folder));
  const holdsWritable = (path: string): boolean => writable.some((folder) => isWithin(folder, path));
  // Of a link, both the target and the link itself, which could otherwise be replaced.
  const always = [...places, ...protectedPaths(context, request.workspace)].flatMap((path) => [
    realPath(path),
    join(realPath(dirname(path)), basename(path)),
  ]);
  return [
    ...[...always, ...request.secrets].filter((path) => isWritable(path) || holdsWritable(path)),
    // These take nothing from a writable folder that is named inside them, such as /dev/shm.
    ...['/dev', ...request.settings.add_dirs_ro].filter(isWritable),
  ];
}

function allPorts(profiles: readonly Profile[], protocol: 'tcp' | 'udp'): Ports {
  const ports = profiles.flatMap<number | 'any'>((profile) => profile[protocol] ?? []);
  return ports.includes('any') ? 'any' : [...new Set(ports.map(Number))];
}

function distinct(paths: readonly string[]): string[] {
  return [...new Set(paths)].sort();
}
