import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { isWithin } from '../../policy/real-path.ts';
import { readMounts, type Mount } from './mounts.ts';
import { attempt, below, parseCounters, rows, tryNumber, tryText } from './read.ts';

const CONTROLLERS = ['memory', 'cpu', 'pids', 'io', 'blkio'] as const;
const MAX_GROUPS_EACH = 3000;
/** cgroup v1 writes "no limit" as a number near 2^63. */
const NO_LIMIT = 2 ** 62;

export type Controller = (typeof CONTROLLERS)[number];

export interface CgroupPlace {
  path: string;
  folder: string;
  version: 1 | 2;
  controllers: Controller[];
}

/** Every visible group of the hierarchies that limit memory, CPU, tasks or I/O, parents first. */
export function listCgroups(root: string): CgroupPlace[] {
  return hierarchies(root).flatMap((mount) => {
    const folders = [mount.point];
    for (const folder of folders) {
      if (folders.length >= MAX_GROUPS_EACH) break;
      const entries = attempt(() => readdirSync(below(root, folder), { withFileTypes: true })) ?? [];
      for (const entry of entries) if (entry.isDirectory()) folders.push(`${folder}/${entry.name}`);
    }
    return placesIn(root, mount, folders);
  });
}

/** The group that holds a process, then each visible ancestor: any of them may set the limit. */
export function cgroupsOf(root: string, controller: Controller, pid: number | 'self' = 'self'): CgroupPlace[] {
  const mount = hierarchies(root).find((each) => controllersOf(root, each).includes(controller));
  if (!mount) return [];
  const path = (tryText(root, `/proc/${pid}/cgroup`) ?? '')
    .split('\n')
    .map((line) => line.split(':'))
    .find(([, names]) => (mount.type === 'cgroup2' ? names === '' : names?.split(',').includes(controller)))
    ?.slice(2)
    .join(':');
  const steps =
    path && isWithin(path, mount.subtree) ? path.slice(mount.subtree.length).split('/').filter(Boolean) : [];
  const folders = [mount.point, ...steps.map((_, index) => posix.join(mount.point, ...steps.slice(0, index + 1)))];
  return placesIn(root, mount, folders.reverse());
}

/** The processes directly in a group, without those of other PID namespaces. */
export function readCgroupPids(root: string, { folder }: CgroupPlace): number[] {
  return rows(tryText(root, `${folder}/cgroup.procs`) ?? '')
    .map(([pid]) => Number(pid))
    .filter((pid) => pid > 0);
}

export function readMemoryLimit(root: string, { folder, version }: CgroupPlace): number | undefined {
  // Past memory.high nothing is killed, but the group is slowed almost to a halt.
  const files = version === 2 ? ['memory.max', 'memory.high'] : ['memory.limit_in_bytes'];
  const limit = Math.min(...files.map((file) => tryNumber(root, `${folder}/${file}`) ?? Infinity));
  return limit < NO_LIMIT ? limit : undefined;
}

/** What the kernel cannot simply take back: the page cache is left out, but tmpfs files are not. */
export function readMemoryUse(root: string, { folder, version }: CgroupPlace): { used: number; shared: number } {
  const stat = parseCounters(tryText(root, `${folder}/memory.stat`));
  const shared = (version === 2 ? stat.shmem : stat.total_shmem) ?? 0;
  const parts = version === 2 ? ['anon', 'kernel_stack', 'pagetables', 'slab_unreclaimable', 'sock'] : ['total_rss'];
  return { used: parts.reduce((sum, part) => sum + (stat[part] ?? 0), shared), shared };
}

/** Processes of the group killed for lack of memory, ever. Under cgroup v2 this includes the groups below it. */
export function readOomKills(root: string, { folder, version }: CgroupPlace): number {
  const file = version === 2 ? 'memory.events' : 'memory.oom_control';
  return parseCounters(tryText(root, `${folder}/${file}`)).oom_kill ?? 0;
}

/** In cores. */
export function readCpuLimit(root: string, { folder, version }: CgroupPlace): number | undefined {
  const [quota = NaN, period = NaN] =
    version === 2
      ? (tryText(root, `${folder}/cpu.max`) ?? '').split(' ').map(Number)
      : ['quota', 'period'].map((name) => tryNumber(root, `${folder}/cpu.cfs_${name}_us`));
  return quota > 0 ? quota / period : undefined;
}

function hierarchies(root: string): Mount[] {
  const mounts = readMounts(root).filter(({ type }) => type === 'cgroup' || type === 'cgroup2');
  return mounts
    .filter((mount) => mounts.findLast(({ point }) => point === mount.point) === mount)
    .filter((mount, index, shown) => shown.findIndex(({ device }) => device === mount.device) === index)
    .filter((mount) => controllersOf(root, mount).length > 0);
}

function controllersOf(root: string, { type, point, superOptions }: Mount): Controller[] {
  const names = type === 'cgroup' ? superOptions : rows(tryText(root, `${point}/cgroup.controllers`) ?? '').flat();
  return CONTROLLERS.filter((name) => names.includes(name));
}

function placesIn(root: string, mount: Mount, folders: readonly string[]): CgroupPlace[] {
  const controllers = controllersOf(root, mount);
  const version = mount.type === 'cgroup2' ? 2 : 1;
  return folders.map((folder) => ({
    path: posix.join(mount.subtree, folder.slice(mount.point.length)),
    folder,
    version,
    controllers,
  }));
}
