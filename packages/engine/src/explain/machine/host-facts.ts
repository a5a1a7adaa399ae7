import { existsSync, realpathSync, statfsSync } from 'node:fs';
import type { DiskUse, PortListener, MountSpace, OomKills, RunningProcess } from '@aic/plugin-sdk';
import { cgroupsOf, listCgroups, readMemoryLimit, readOomKills } from '../../diagnostics/procfs/cgroups.ts';
import { findOomKills, readKernelLog } from '../../diagnostics/procfs/kernel-log.ts';
import { isWithin } from '../../policy/real-path.ts';
import { isSafeToTouch, mountOf as mountAt, readMounts } from '../../diagnostics/procfs/mounts.ts';
import { readProcesses, readSoftLimit } from '../../diagnostics/procfs/processes.ts';
import { attempt, tryLink } from '../../diagnostics/procfs/read.ts';
import { readListeners } from '../../diagnostics/procfs/sockets.ts';
import { surveyFiles } from '../../diagnostics/walk/survey-files.ts';
import { ancestry } from './files.ts';

const ROOT = '/';
const MAX_WALK_MS = 400;
const RECENT_KILLS = 5;

export function listeners(): PortListener[] {
  return readListeners(ROOT).map(({ protocol, address, port, owner }) => ({ protocol, address, port, process: owner }));
}

export function processes(): RunningProcess[] {
  return readProcesses(ROOT)
    .filter(({ state, kernelThread }) => state !== 'Z' && !kernelThread)
    .map(({ pid, name }) => ({ pid, name, cwd: tryLink(ROOT, `/proc/${pid}/cwd`) }));
}

export function mountOf(path: string): MountSpace | undefined {
  const mounts = readMounts(ROOT);
  if (!isSafeToTouch(mounts, path)) return undefined;
  const real = realpathSync(ancestry(path).findLast((part) => existsSync(part)) ?? ROOT);
  const mount = mountAt(mounts, real);
  if (!mount) return undefined;
  const { bsize, blocks, bavail, files, ffree } = statfsSync(real);
  return {
    path: mount.point,
    readOnly: [...mount.options, ...mount.superOptions].includes('ro'),
    noExec: mount.options.includes('noexec'),
    totalBytes: bsize * blocks,
    freeBytes: bsize * bavail,
    freeInodes: files > 0 ? ffree : undefined,
  };
}

export function diskUse(folder: string, cwd: string): DiskUse {
  const mounts = readMounts(ROOT);
  const likely = [cwd, '/var/log', '/tmp'].filter(
    (path) => isWithin(path, folder) && mountAt(mounts, path) === mountAt(mounts, folder),
  );
  const { largest, crowded } = surveyFiles(ROOT, folder, { mounts, maxMs: MAX_WALK_MS }, likely);
  return { files: largest, crowded };
}

export function openFileLimits(): { soft: number | undefined; hard: number } | undefined {
  // Node raises its own soft limit to the hard one as it starts, so the shell's is read from the parent.
  const hard = readSoftLimit(ROOT, process.pid, 'open files');
  return hard === undefined ? undefined : { soft: readSoftLimit(ROOT, process.ppid, 'open files'), hard };
}

export function oomKills(): OomKills {
  const groups = cgroupsOf(ROOT, 'memory');
  const limits = groups.flatMap((group) => readMemoryLimit(ROOT, group) ?? []);
  const limitOf = (cgroup: string | undefined): number | undefined => {
    const group =
      cgroup && listCgroups(ROOT).find(({ path, controllers }) => path === cgroup && controllers.includes('memory'));
    return group ? readMemoryLimit(ROOT, group) : undefined;
  };
  return {
    logged: attempt(() => findOomKills(readKernelLog(ROOT)))
      ?.slice(-RECENT_KILLS)
      .map(({ pid, name, secs_ago, rss_bytes, cgroup }) => ({
        pid,
        name,
        atMs: Date.now() - secs_ago * 1000,
        rssBytes: rss_bytes,
        limitBytes: limitOf(cgroup),
      })),
    count: groups[0] ? readOomKills(ROOT, groups[0]) : 0,
    limitBytes: limits.length > 0 ? Math.min(...limits) : undefined,
  };
}
