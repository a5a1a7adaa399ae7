import { readlinkSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import type { Machine } from '@aic/plugin-sdk';
import type { Context } from '../../config/context.ts';
import { attempt } from '../../diagnostics/procfs/read.ts';
import { accountName, fileFacts, findRefusal, findUp, listFolder, mayAccess, readStart } from './files.ts';
import { gitFacts } from './git-facts.ts';
import { makeTargets } from './make-targets.ts';

/** Reads nothing until it is asked. */
export function openMachine({ env, paths }: Context, cwd: string): Machine {
  const uid = process.getuid?.() ?? 0;
  const at = (path: string): string => resolve(cwd, path);
  const searchPath = (): string[] => [...new Set((env.PATH ?? '').split(delimiter).filter(Boolean).map(at))];
  return {
    cwd,
    home: paths.home,
    platform: process.platform,
    uid,
    user: () => accountName('/etc/passwd', uid),
    variable: (name) => env[name],

    which: (name) =>
      searchPath()
        .map((folder) => resolve(folder, name))
        .find((path) => !name.includes('/') && fileFacts(path)?.kind === 'file' && mayAccess(path, 'run')),
    programs: () => searchPath().flatMap(listFolder),

    stat: (path) => fileFacts(at(path)),
    linkTarget: (path) => attempt(() => readlinkSync(at(path))),
    list: (folder) => listFolder(at(folder)),
    read: (path, maxBytes) => readStart(at(path), maxBytes),
    findUp: (name) => findUp(cwd, name),
    refusal: (path, access) => findRefusal(at(path), access),

    packageScripts: () => packageScripts(cwd),
    makeTargets: (makefile) => makeTargets(cwd, makefile),
    git: () => gitFacts(cwd),

    listeners: () => ask((host) => host.listeners()),
    processes: () => ask((host) => host.processes()),
    mountOf: (path) => ask((host) => host.mountOf(at(path))),
    diskUse: (folder) => ask((host) => host.diskUse(at(folder), cwd)),
    openFileLimits: () => ask((host) => host.openFileLimits()),
    oomKills: () => ask((host) => host.oomKills()),
  };
}

/** Few failures need the /proc readers, and not every system has a /proc. */
async function ask<Result>(read: (host: typeof import('./host-facts.ts')) => Result): Promise<Result | undefined> {
  const host = await import('./host-facts.ts');
  return attempt(() => read(host));
}

function packageScripts(cwd: string): string[] {
  const manifest = findUp(cwd, 'package.json');
  const text = manifest === undefined ? undefined : readStart(manifest)?.trim();
  return attempt(() => Object.keys((JSON.parse(text ?? '') as { scripts: object }).scripts)) ?? [];
}
