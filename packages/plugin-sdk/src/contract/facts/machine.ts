export interface HostFacts {
  hostname: string;
  os: string;
  kernel: string;
  uptime_secs: number;
  /** Different after each boot. Linux only. */
  boot_id?: string;
  /** Set inside a PID namespace, where the machine's counters include work that cannot be seen. */
  container?: { age_secs: number };
}

export interface CpuFacts {
  cores: number;
  busy_percent: number;
  /** Over 1, 5 and 15 minutes. */
  load: [number, number, number];
  iowait_percent?: number;
  steal_percent?: number;
  /** Threads running or waiting for a core: the lower of two samples. */
  runnable?: number;
}

export interface MemoryFacts {
  total_bytes: number;
  /** Free, or cache that the kernel can take back. */
  available_bytes: number;
  /** tmpfs files and shared memory. */
  shared_bytes?: number;
  /** Absent where there is none, or it grows on demand. */
  swap?: { used_bytes: number; total_bytes: number; in_bytes_per_sec: number };
}

/** The share of time, in percent, in which some task waited for the resource. */
export interface Stall {
  now: number;
  last_10s: number;
  last_60s: number;
}

export type PressureFacts = Record<'cpu' | 'memory' | 'io', Stall>;

export interface ClockFacts {
  synchronised: boolean;
  /** Whether a time service is switched on, if that is known. */
  ntp_enabled?: boolean;
}

export interface InstalledPackage {
  name: string;
  /** Several, with commas between, where they are installed side by side. */
  version: string;
}

export interface PackageFacts {
  installed: InstalledPackage[];
}
