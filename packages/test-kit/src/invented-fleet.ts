import type { History } from './metric-servers.ts';

/** A constant, or a value for each number of seconds from now, which is negative in the past. Undefined is no sample. */
type Course = number | ((secs: number) => number | undefined);

/** By series, without `instance` and `job`. */
export type HostMetrics = Record<string, Course>;

const GB = 2 ** 30;
const CPU_SHARES = { idle: 0.8, user: 0.15, system: 0.03, iowait: 0.01, steal: 0.01, nice: 0, irq: 0, softirq: 0 };
const SCRAPE_SECS = 60;

export function counter(perSecond: number): Course {
  return (secs) => perSecond * (secs + 100_000);
}

/** A file system of 100 GB. */
export function mount(point: string, device: string, changes: HostMetrics = {}, type = 'ext4'): HostMetrics {
  const { avail_bytes = 60 * GB } = changes;
  const usual = { size_bytes: 100 * GB, files: 1e6, files_free: 9e5, readonly: 0, device_error: 0 };
  const metrics = Object.entries({ ...usual, avail_bytes, free_bytes: avail_bytes, ...changes });
  const labels = `{device="${device}",fstype="${type}",mountpoint="${point}"}`;
  return Object.fromEntries(metrics.map(([name, course]) => [`node_filesystem_${name}${labels}`, course]));
}

/** Four cores, which spend these shares of their time in each mode. */
export function cores(shares: Partial<typeof CPU_SHARES> = {}): HostMetrics {
  const modes = Object.entries({ ...CPU_SHARES, ...shares });
  return Object.fromEntries(
    [0, 1, 2, 3].flatMap((cpu) =>
      modes.map(([mode, share]) => [`node_cpu_seconds_total{cpu="${cpu}",mode="${mode}"}`, counter(share)]),
    ),
  );
}

/** What node exporter reports of a host that is well. */
export function healthyHost(name: string): HostMetrics {
  const disk = {
    io_time_seconds: 0.05,
    read_time_seconds: 0.01,
    write_time_seconds: 0.04,
    reads_completed: 10,
    writes_completed: 40,
    read_bytes: 1e5,
    written_bytes: 1e6,
  };
  const network = { receive_packets: 900, transmit_packets: 900, receive_errs: 0, transmit_errs: 0 };
  const counters = (kind: string, device: string, rates: Record<string, number>): HostMetrics =>
    Object.fromEntries(
      Object.entries(rates).map(([what, rate]) => [`node_${kind}_${what}_total{device="${device}"}`, counter(rate)]),
    );
  return {
    up: 1,
    [`node_uname_info{nodename="${name}",release="6.1.0",sysname="Linux"}`]: 1,
    node_boot_time_seconds: 1_700_000_000,
    ...cores(),
    node_load1: 0.8,
    node_load5: 0.7,
    node_load15: 0.6,
    node_memory_MemTotal_bytes: 16 * GB,
    node_memory_MemAvailable_bytes: 9 * GB,
    node_memory_Shmem_bytes: GB / 10,
    node_memory_SwapTotal_bytes: 4 * GB,
    node_memory_SwapFree_bytes: 4 * GB,
    node_vmstat_pswpin: 0,
    node_vmstat_oom_kill: 3,
    node_pressure_cpu_waiting_seconds_total: counter(0.01),
    node_pressure_memory_waiting_seconds_total: 0,
    node_pressure_io_waiting_seconds_total: counter(0.01),
    node_filefd_allocated: 2000,
    node_filefd_maximum: 100_000,
    node_timex_sync_status: 1,
    node_nf_conntrack_entries: 500,
    node_nf_conntrack_entries_limit: 65_536,
    node_netstat_Tcp_OutSegs: counter(900),
    node_netstat_Tcp_RetransSegs: counter(2),
    node_systemd_system_running: 1,
    'node_systemd_unit_state{name="api.service",state="failed"}': 0,
    ...mount('/', '/dev/sda1'),
    ...mount('/var', '/dev/sda2'),
    ...mount('/run', 'tmpfs', {}, 'tmpfs'),
    ...counters('disk', 'sda', disk),
    ...counters('network', 'eth0', network),
  };
}

/** Twenty minutes of scrapes, and five to come so that a slow test still finds fresh ones. */
export function* fleetHistories(hosts: Iterable<[instance: string, HostMetrics, job?: string]>): Generator<History> {
  const now = Math.floor(Date.now() / 1000);
  const times = Array.from({ length: 26 }, (_, index) => (index - 20) * SCRAPE_SECS);
  for (const [instance, metrics, job = 'hosts'] of hosts) {
    const target = `instance=${JSON.stringify(instance)},job="${job}"`;
    for (const [name, course] of Object.entries(metrics)) {
      const samples = times.flatMap((secs): [number, number][] => {
        const value = typeof course === 'number' ? course : course(secs);
        return value === undefined ? [] : [[now + secs, value]];
      });
      yield { series: name.includes('{') ? `${name.slice(0, -1)},${target}}` : `${name}{${target}}`, samples };
    }
  }
}
