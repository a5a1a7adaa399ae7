import type {
  ClockFacts,
  CpuFacts,
  DescriptorFacts,
  HostFacts,
  MemoryFacts,
  PressureFacts,
  Stall,
} from '@aic/plugin-sdk';
import { count } from '../wording.ts';
import type { OomFacts } from './own-facts.ts';
import { percentage, reader } from './reader.ts';

/** Node exporter counts pages and does not give their size. */
const PAGE_BYTES = 4096;

const host = reader({
  id: 'host',
  by: ['nodename', 'release', 'sysname'],
  expressions: ({ of }) => ({
    named: of('node_uname_info'),
    uptime: `time() - ${of('node_boot_time_seconds')}`,
  }),
  read(rows) {
    const {
      nodename: hostname,
      sysname: os = '',
      release: kernel = '',
    } = rows.find(({ values }) => values.named)?.labels ?? {};
    if (hostname === undefined) return undefined;
    const uptime = rows.find(({ values }) => values.uptime !== undefined)?.values.uptime;
    const facts: HostFacts = { hostname, os, kernel, uptime_secs: uptime ?? Infinity };
    return { facts, lines: uptime === undefined ? [`${hostname}: ${os}, kernel ${kernel}`] : undefined };
  },
});

const cpu = reader({
  id: 'cpu',
  expressions({ of, rate }) {
    const share = (mode: string): string => `avg by (instance) (${rate('node_cpu_seconds_total', `mode="${mode}"`)})`;
    return {
      cores: `count by (instance) (count by (instance, cpu) (${of('node_cpu_seconds_total', 'mode="idle"')}))`,
      idle: share('idle'),
      iowait: share('iowait'),
      steal: share('steal'),
      load1: of('node_load1'),
      load5: of('node_load5'),
      load15: of('node_load15'),
    };
  },
  read([{ values }]) {
    const { cores, idle, iowait = 0, steal = 0, load1 = 0, load5 = load1, load15 = load5 } = values;
    if (cores === undefined || idle === undefined) return undefined;
    const facts: CpuFacts = {
      cores,
      busy_percent: percentage(1 - idle - iowait - steal),
      iowait_percent: percentage(iowait),
      steal_percent: percentage(steal),
      load: [load1, load5, load15],
    };
    return { facts };
  },
});

const memory = reader({
  id: 'memory',
  expressions: ({ of, rate }) => ({
    total: of('node_memory_MemTotal_bytes'),
    available: of('node_memory_MemAvailable_bytes'),
    shared: of('node_memory_Shmem_bytes'),
    swap: of('node_memory_SwapTotal_bytes'),
    swapFree: of('node_memory_SwapFree_bytes'),
    swappedIn: rate('node_vmstat_pswpin'),
  }),
  read([{ values }]) {
    const { total, available, shared, swap = 0, swapFree = swap, swappedIn = 0 } = values;
    if (!total || available === undefined) return undefined;
    const facts: MemoryFacts = { total_bytes: total, available_bytes: available, shared_bytes: shared };
    if (swap > 0)
      facts.swap = { total_bytes: swap, used_bytes: swap - swapFree, in_bytes_per_sec: swappedIn * PAGE_BYTES };
    return { facts };
  },
});

const oom = reader({
  id: 'oom',
  expressions: ({ of, since }) => ({
    // `increase` would only estimate. After a reboot this counts the kills since then.
    kills: `${of('node_vmstat_oom_kill')} - min_over_time(${of('node_vmstat_oom_kill')}[${since}])`,
  }),
  read([{ values }]) {
    const facts: OomFacts = { kills: values.kills ?? 0 };
    return { facts, lines: [`${count(facts.kills, 'OOM kill')} in the period`] };
  },
});

const pressure = reader({
  id: 'pressure',
  expressions({ of, rate }) {
    const lately = (metric: string): string => `rate(${of(metric)}[3m])`;
    return {
      cpu: rate('node_pressure_cpu_waiting_seconds_total'),
      memory: rate('node_pressure_memory_waiting_seconds_total'),
      io: rate('node_pressure_io_waiting_seconds_total'),
      cpuLately: lately('node_pressure_cpu_waiting_seconds_total'),
      memoryLately: lately('node_pressure_memory_waiting_seconds_total'),
      ioLately: lately('node_pressure_io_waiting_seconds_total'),
    };
  },
  read([{ values }]) {
    const stall = (now?: number, lately = now): Stall => ({
      now: percentage(now),
      last_10s: percentage(now),
      last_60s: percentage(lately),
    });
    const facts: PressureFacts = {
      cpu: stall(values.cpu, values.cpuLately),
      memory: stall(values.memory, values.memoryLately),
      io: stall(values.io, values.ioLately),
    };
    return { facts };
  },
});

const descriptors = reader({
  id: 'fd',
  expressions: ({ of }) => ({ open: of('node_filefd_allocated'), limit: of('node_filefd_maximum') }),
  read([{ values }]) {
    const { open, limit } = values;
    return open === undefined || !limit
      ? undefined
      : { facts: { open, limit, processes: [] } satisfies DescriptorFacts };
  },
});

const clock = reader({
  id: 'clock',
  expressions: ({ of, since }) => ({
    // The flag drops for a moment whenever the time service restarts.
    now: `max_over_time(${of('node_timex_sync_status')}[5m])`,
    earlier: `max_over_time(${of('node_timex_sync_status')}[${since}]) > 0 or ${of('node_timex_sync_status')} offset 1d`,
  }),
  read([{ values }]) {
    if (values.now === undefined) return undefined;
    // Metrics do not say whether a time service is on, unless it has been seen to work.
    const facts: ClockFacts = { synchronised: values.now > 0, ntp_enabled: values.earlier ? true : undefined };
    return { facts, lines: [facts.synchronised ? 'synchronised' : 'not synchronised'] };
  },
});

export const machineReaders = [host, cpu, memory, oom, pressure, descriptors, clock];
