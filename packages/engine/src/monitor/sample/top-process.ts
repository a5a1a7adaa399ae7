import { setTimeout as sleep } from 'node:timers/promises';
import type { ProcessRef } from '@aic/plugin-sdk';
import { macProcesses } from '../../diagnostics/probes/macos/processes.ts';
import { listCgroups, readCgroupPids, type CgroupPlace } from '../../diagnostics/procfs/cgroups.ts';
import { readDescriptorInfo, readDescriptorTables } from '../../diagnostics/procfs/descriptors.ts';
import { isWithin } from '../../policy/real-path.ts';
import { isSafeToTouch, mountOf, readMounts } from '../../diagnostics/procfs/mounts.ts';
import { readPageBytes, readProcesses, TICKS_PER_SEC, type ProcessStat } from '../../diagnostics/procfs/processes.ts';
import { tryStat } from '../../diagnostics/procfs/read.ts';
import { top } from '../../diagnostics/tally.ts';
import { percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';
import type { Reading } from '../resources.ts';
import { readMac } from './read-mac.ts';
import type { DiskSample } from './sample.ts';

const INTERVAL_MS = 300;
/** An open file that is not growing is blamed only from this share of what the disk holds. */
const LARGE_SHARE = 0.2;

/** Reads every process, so it is called only for an alert. */
export async function findTopProcess({ kind, disk, group }: Reading): Promise<string | undefined> {
  if (process.platform === 'darwin') return topOnMac(kind);
  if (kind === 'memory') return largest(group);
  if (kind === 'cpu') return busiest(group);
  return disk && topWriter(disk);
}

function largest(group: CgroupPlace | undefined): string | undefined {
  const [found] = top(processesIn(group), ({ rssPages }) => rssPages, 1);
  return found && told(found, size(found.rssPages * readPageBytes('/')));
}

async function busiest(group: CgroupPlace | undefined): Promise<string | undefined> {
  const started = performance.now();
  const before = new Map(processesIn(group).map(({ pid, cpuTicks }) => [pid, cpuTicks]));
  await sleep(INTERVAL_MS);
  const ticks = ({ pid, cpuTicks }: ProcessStat): number => cpuTicks - (before.get(pid) ?? 0);
  const [found] = top(processesIn(group), ticks, 1);
  if (!found || ticks(found) <= 0) return undefined;
  return told(found, percent(percentOf(ticks(found), ((performance.now() - started) / 1000) * TICKS_PER_SEC)));
}

/** Goes by open files, since the kernel counts no process's writes to a tmpfs, nor says which disk the others went to. */
async function topWriter({ mount, usedBytes }: DiskSample): Promise<string | undefined> {
  const mounts = readMounts('/');
  if (!isSafeToTouch(mounts, mount)) return undefined;
  const device = mountOf(mounts, mount)?.device;
  const mountIds = new Set(mounts.filter((each) => each.device === device).map(({ id }) => id));
  const bytesAt = (link: string): number => (tryStat('/', link)?.blocks ?? 0) * 512;
  const files = readDescriptorTables('/').flatMap(({ process, targets }) =>
    targets.flatMap(([descriptor, path]) => {
      if (!path.startsWith('/')) return [];
      const { writable, mountId = -1 } = readDescriptorInfo('/', process.pid, descriptor);
      const link = `/proc/${process.pid}/fd/${descriptor}`;
      return writable && mountIds.has(mountId) ? { process, path, link, before: bytesAt(link) } : [];
    }),
  );
  await sleep(INTERVAL_MS);
  const measured = files.map((file) => ({ ...file, bytes: Math.max(file.before, bytesAt(file.link)) }));
  const suspects = measured.filter(({ bytes, before }) => bytes >= usedBytes * LARGE_SHARE || bytes > before);
  const [found] = top(suspects, ({ bytes }) => bytes, 1);
  return found && told(found.process, `${size(found.bytes)} in ${found.path}`);
}

function topOnMac(kind: Reading['kind']): string | undefined {
  if (kind !== 'cpu' && kind !== 'memory') return undefined;
  const [found] = top(
    readMac(macProcesses).processes,
    (each) => (kind === 'cpu' ? each.cpu_percent : each.rss_bytes),
    1,
  );
  return found && told(found, kind === 'cpu' ? percent(found.cpu_percent) : size(found.rss_bytes));
}

function processesIn(group: CgroupPlace | undefined): ProcessStat[] {
  const others = readProcesses('/').filter(({ pid }) => pid !== process.pid);
  if (!group) return others;
  const below = listCgroups('/').filter(({ folder }) => isWithin(folder, group.folder));
  const members = new Set(below.flatMap((place) => readCgroupPids('/', place)));
  return others.filter(({ pid }) => members.has(pid));
}

function told({ name, pid }: ProcessRef, amount: string): string {
  return `${name} ${amount} (pid ${pid})`;
}
