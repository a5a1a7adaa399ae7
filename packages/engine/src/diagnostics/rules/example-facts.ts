import type {
  Cgroup,
  CpuFacts,
  FileSurvey,
  Filesystem,
  FileUse,
  HostFacts,
  PortFacts,
  PressureFacts,
  ProcessInfo,
  Unit,
} from '@aic/plugin-sdk';

// Healthy facts, for the rules' examples to change only what each is about.

export const MB = 1024 ** 2;
export const GB = 1024 ** 3;

export function aHost(changes: Partial<HostFacts> = {}): HostFacts {
  return { hostname: 'web-1', os: 'Linux', kernel: '6.1.0', uptime_secs: 900_000, ...changes };
}

export function aCpu(changes: Partial<CpuFacts> = {}): CpuFacts {
  return { cores: 2, busy_percent: 5, load: [0.1, 0.1, 0.1], steal_percent: 0, runnable: 0, ...changes };
}

export function pressureOn(resource: keyof PressureFacts, percent: number): PressureFacts {
  const none = { now: 0, last_10s: 0, last_60s: 0 };
  return { cpu: none, memory: none, io: none, [resource]: { now: percent, last_10s: percent, last_60s: percent } };
}

export function aProcess(changes: Partial<ProcessInfo> = {}): ProcessInfo {
  const idle = { state: 'S', threads: 1, nice: 0, rss_bytes: 20 * MB, cpu_percent: 0, cpu_secs: 1, busy_threads: 0 };
  return { pid: 412, name: 'java', ppid: 1, uid: 1000, age_secs: 5000, ...idle, ...changes };
}

/** With pids from 500. */
export function manyProcesses(length: number, changes: Partial<ProcessInfo>): ProcessInfo[] {
  return Array.from({ length }, (_, index) => aProcess({ pid: 500 + index, ...changes }));
}

export function aCgroup(changes: Partial<Cgroup> = {}): Cgroup {
  return { path: '/app', folder: '/sys/fs/cgroup/app', version: 2, pids: [412], ...changes };
}

/** `/var`, of 100 GB. */
export function aDisk(
  usedPercent: number,
  changes: Partial<Filesystem> = {},
): { filesystems: Filesystem[]; dead_mounts: [] } {
  const space = { used_bytes: usedPercent * GB, available_bytes: (100 - usedPercent) * GB };
  return { filesystems: [{ mount: '/var', source: '/dev/sda2', type: 'ext4', ...space, ...changes }], dead_mounts: [] };
}

export function aSurvey(
  files: Omit<FileUse, 'modified_secs_ago'>[],
  changes: Partial<FileSurvey> = {},
): { surveys: FileSurvey[] } {
  const largest = files.map((file) => ({ ...file, modified_secs_ago: 0 }));
  return { surveys: [{ root: '/var', largest, recent: largest, complete: true, ...changes }] };
}

export function somePorts(changes: Partial<PortFacts> = {}): PortFacts {
  return { listeners: [], states: {}, close_wait: [], listen_overflows: { now: 0, ever: 0 }, ...changes };
}

export function aUnit(changes: Partial<Unit> = {}): { units: Unit[] } {
  const running = { state: 'active', sub_state: 'running', result: 'success', restarts: 0, changed_secs_ago: 5000 };
  return { units: [{ name: 'api.service', ...running, last_lines: [], ...changes }] };
}
