import type { Probe, ProbeContext, ProcessFacts, ProcessInfo } from '@aic/plugin-sdk';
import { readMounts } from '../procfs/mounts.ts';
import { countRunningThreads, readIoBytes, readMembership, readScript } from '../procfs/process-details.ts';
import {
  ancestorPids,
  ownPids,
  readPageBytes,
  readProcesses,
  readSoftLimit,
  readUptime,
  TICKS_PER_SEC,
  type ProcessStat,
} from '../procfs/processes.ts';
import { readText, tryNumber, tryStat } from '../procfs/read.ts';
import { groupsOf, top } from '../tally.ts';
import { count, percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';
import { named } from '../wording/names.ts';
import { macProcesses } from './macos/processes.ts';
import { markStuck } from './stuck-processes.ts';

/** A process with this many threads or children may be the one that reaches its user's limit. */
const MANY_TASKS = 8;
const LISTED = 5;

type Sampled = ProcessStat & { ioBytes: number | undefined };

export const processProbe: Probe<ProcessFacts> = {
  id: 'process',
  summary: 'processes',
  topics: ['process', 'cpu', 'memory'],
  sources: [{ platform: 'linux', collect }, macProcesses],
  describe: ({ processes }) => {
    const busiest = top(processes, (each) => each.cpu_percent, LISTED).filter((each) => each.cpu_percent > 0);
    const listed = new Set([...busiest, ...top(processes, (each) => each.rss_bytes, LISTED)]);
    const states = groupsOf(processes, ({ state }) => state).map((group) => `${group.length} ${group[0].state}`);
    return [
      `${count(processes.length, 'process', 'processes')}, by state: ${states.join(', ')}`,
      ...[...listed].map((each) =>
        [named(each), `${percent(each.cpu_percent)} CPU`, size(each.rss_bytes), each.script, each.unit]
          .filter(Boolean)
          .join(', '),
      ),
    ];
  },
};

async function collect(context: ProbeContext): Promise<ProcessFacts> {
  const { root } = context;
  const { before, after, secs } = await context.sampleTwice(() => sample(root));
  const own = ownPids(root, [...before, ...after]);
  const ancestors = ancestorPids(root, after);
  const earlier = new Map(before.map((stat) => [stat.pid, stat]));
  const children = new Map(groupsOf(after, ({ ppid }) => ppid).map((group) => [group[0].ppid, group.length]));
  const [uptime, pageBytes] = [readUptime(root), context.shared(readPageBytes)];

  const processes = after.flatMap((now): ProcessInfo | [] => {
    const { pid, name, ppid, state, threads, nice } = now;
    const then = earlier.get(pid);
    // A zombie counts only if it was one all along: every process is one for a moment.
    if (then?.startTicks !== now.startTicks || own.has(pid) || (state === 'Z' && then.state !== 'Z')) return [];
    const cpu_percent = Math.round(percentOf(now.cpuTicks - then.cpuTicks, secs * TICKS_PER_SEC));
    const crowded = Math.max(threads, children.get(pid) ?? 0) >= MANY_TASKS;
    return {
      ...{ pid, name, ppid, state, threads, nice, cpu_percent },
      uid: tryStat(root, `/proc/${pid}`)?.uid ?? 0,
      age_secs: Math.max(0, Math.round(uptime - now.startTicks / TICKS_PER_SEC)),
      rss_bytes: now.rssPages * pageBytes,
      cpu_secs: now.cpuTicks / TICKS_PER_SEC,
      busy_threads: busyThreads(root, then, now),
      io_bytes_per_sec: now.ioBytes === undefined ? undefined : (now.ioBytes - (then.ioBytes ?? now.ioBytes)) / secs,
      started_aic: ancestors.has(pid) || undefined,
      script: readScript(root, now),
      ...readMembership(root, pid),
      user_task_limit: crowded ? readSoftLimit(root, pid, 'processes') : undefined,
    };
  });

  const procOptions = context.shared(readMounts).findLast(({ point }) => point === '/proc')?.superOptions;
  if (procOptions?.some((option) => option.startsWith('hidepid=')) && !earlier.has(1))
    context.missed("other users' processes are hidden");
  const asleep = processes.filter(({ pid, state }) => state === 'D' && earlier.get(pid)?.state === 'D');
  await markStuck(context, asleep);
  return { processes, tasks: readTasks(root) };
}

function sample(root: string): Sampled[] {
  return readProcesses(root)
    .filter(({ kernelThread }) => !kernelThread)
    .map((stat) => ({ ...stat, ioBytes: readIoBytes(root, stat.pid) }));
}

function busyThreads(root: string, then: ProcessStat, now: ProcessStat): number {
  // One that is starved or throttled wants a core all along, and may not get a single tick.
  const runnable = then.state === 'R' && now.state === 'R';
  if (now.threads === 1 || now.cpuTicks === then.cpuTicks) return Number(runnable);
  return countRunningThreads(root, now.pid);
}

function readTasks(root: string): ProcessFacts['tasks'] {
  const limits = ['pid_max', 'threads-max'].map((name) => tryNumber(root, `/proc/sys/kernel/${name}`) ?? Infinity);
  const limit = Math.min(...limits);
  const tasks = Number(/\/(\d+)/.exec(readText(root, '/proc/loadavg'))?.[1]);
  return Number.isFinite(limit) ? { count: tasks, limit } : undefined;
}
