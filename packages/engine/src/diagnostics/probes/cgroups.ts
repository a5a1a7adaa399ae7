import type { Cgroup, CgroupFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { listCgroups, readCgroupPids, readOomKills, type CgroupPlace } from '../procfs/cgroups.ts';
import { isWithin } from '../../policy/real-path.ts';
import { readOwnPid, readProcess, readStatus, readUptime, TICKS_PER_SEC } from '../procfs/processes.ts';
import { tryStat } from '../procfs/read.ts';
import { top } from '../tally.ts';
import { cores, count, percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';
import { measureCpu, measureIo, measureMemory, measureTasks } from './cgroup-use.ts';

export const cgroupsProbe: Probe<CgroupFacts> = {
  id: 'cgroups',
  summary: 'limits of containers and services',
  topics: ['container', 'memory', 'cpu', 'process'],
  sources: [{ platform: 'linux', collect }],
  describe: ({ groups }) =>
    groups.length > 0 ? top(groups, fullness, 10).map(describeGroup) : ['no group has a limit'],
};

async function collect(context: ProbeContext): Promise<CgroupFacts> {
  const { root } = context;
  const places = listCgroups(root);
  if (places.length === 0) context.giveUp('unavailable', 'no cgroup controller is mounted');
  const members = new Map(places.map((place) => [place, readCgroupPids(root, place)]));
  const groups = await Promise.all(
    places.map(async (place) => {
      const [memory, cpu, tasks, io] = await Promise.all([
        measureMemory(context, place),
        measureCpu(context, place),
        measureTasks(context, place),
        measureIo(context, place),
      ]);
      const kills = place.controllers.includes('memory') ? readOomKills(root, place) : 0;
      if (!memory && !cpu && !tasks && !io && kills === 0) return [];
      const pids = [...members].flatMap(([{ folder }, pids]) => (isWithin(folder, place.folder) ? pids : []));
      const oom_kills = kills > 0 ? { count: kills, within_secs: ageOf(root, place, pids) } : undefined;
      const { path, folder, version } = place;
      return withoutAic(root, { path, folder, version, pids, memory, oom_kills, cpu, tasks, io });
    }),
  );
  // The others are idle, or belong to another container.
  return {
    groups: groups.flat().filter(({ pids, memory, oom_kills }) => pids.length > 0 || oom_kills || memory?.shared_bytes),
  };
}

/** The folder's own time can be that of its first lookup, so its oldest process is asked too. */
function ageOf(root: string, { folder }: CgroupPlace, pids: readonly number[]): number {
  const uptime = readUptime(root);
  const ofFolder = (Date.now() - (tryStat(root, folder)?.mtimeMs ?? 0)) / 1000;
  const ages = pids.map((pid) => uptime - (readProcess(root, pid)?.startTicks ?? Infinity) / TICKS_PER_SEC);
  return Math.ceil(ages.reduce((oldest, age) => Math.max(oldest, age), ofFolder));
}

/** In a small container, aic's own memory and threads would otherwise be the finding. */
function withoutAic(root: string, group: Cgroup): Cgroup {
  const own = readOwnPid(root);
  if (!group.pids.includes(own)) return group;
  const { RssAnon = 0, Threads = 0 } = readStatus(root, 'self');
  const { pids, memory, tasks } = group;
  return {
    ...group,
    pids: pids.filter((pid) => pid !== own),
    memory: memory && { ...memory, used_bytes: Math.max(0, memory.used_bytes - RssAnon * 1024) },
    tasks: tasks && { ...tasks, count: Math.max(0, tasks.count - Threads) },
  };
}

function fullness({ memory, cpu, tasks, io, oom_kills }: Cgroup): number {
  return Math.max(
    memory ? percentOf(memory.used_bytes, memory.limit_bytes) : 0,
    tasks ? percentOf(tasks.count, tasks.limit) : 0,
    cpu?.throttled_percent ?? 0,
    io?.used_percent ?? 0,
    oom_kills ? 100 : 0,
  );
}

function describeGroup({ path, memory, cpu, tasks, io, oom_kills }: Cgroup): string {
  const parts = [
    memory && `memory ${size(memory.used_bytes)} of ${size(memory.limit_bytes)}`,
    oom_kills && `${count(oom_kills.count, 'OOM kill')} since it was made`,
    cpu && `${cores(cpu.limit_cores)}, throttled ${percent(cpu.throttled_percent)}`,
    tasks && `${tasks.count} of ${tasks.limit} tasks`,
    io && `I/O at ${percent(io.used_percent)} of ${io.kind}=${io.limit}`,
  ];
  return `${path}: ${parts.filter(Boolean).join(', ')}`;
}
