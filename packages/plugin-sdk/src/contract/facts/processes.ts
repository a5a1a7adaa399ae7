export interface ProcessRef {
  pid: number;
  name: string;
}

/** Arguments are left out on purpose: they hold passwords in more forms than a redactor can know. */
export interface ProcessInfo extends ProcessRef {
  ppid: number;
  uid: number;
  /** The kernel's letter: R running, S sleeping, D in uninterruptible sleep, T stopped, Z a zombie. */
  state: string;
  age_secs: number;
  threads: number;
  nice: number;
  rss_bytes: number;
  /** While sampled; 100 is one core. */
  cpu_percent: number;
  /** Since it started. */
  cpu_secs: number;
  /** The threads that wanted a core throughout the sample. */
  busy_threads: number;
  /** To and from storage. */
  io_bytes_per_sec?: number;
  /** Set on the ancestors of the aic that looked. */
  started_aic?: true;
  /** What an interpreter runs. */
  script?: string;
  /** The systemd service that it belongs to. */
  unit?: string;
  /** The first 12 digits of its container's id. */
  container?: string;
  /** How many tasks its user may have. Read only for a process with many threads or children. */
  user_task_limit?: number;
  /** Set if it stayed in uninterruptible sleep without running once. */
  stuck?: { secs: number; waits_in?: string };
}

export interface ProcessFacts {
  /** Without kernel threads, aic itself, and processes that did not last through the sample. */
  processes: ProcessInfo[];
  /** Processes and threads on the whole machine. */
  tasks?: { count: number; limit: number };
}

export interface DescriptorUse extends ProcessRef {
  open: number;
  limit: number;
  /** What most of them are: `sockets`, `pipes`, a file or a folder. */
  mostly?: { what: string; count: number };
}

export interface DescriptorFacts {
  open: number;
  limit: number;
  /** Those nearest their own limit, and those that hold the most. */
  processes: DescriptorUse[];
}

/** A control group that has a limit, or has had an OOM kill. aic's own use is not counted. */
export interface Cgroup {
  path: string;
  /** Where its files are. Under cgroup v1 a path appears once for each controller. */
  folder: string;
  version: 1 | 2;
  /** The visible processes in it and below it. */
  pids: number[];
  /** `used_bytes` leaves out the page cache, which the kernel takes back before it kills. */
  memory?: { used_bytes: number; shared_bytes: number; limit_bytes: number };
  /** The kernel does not date these kills; none is older than `within_secs`. */
  oom_kills?: { count: number; within_secs: number };
  cpu?: { limit_cores: number; throttled_percent: number };
  tasks?: { count: number; limit: number; refused_now: number };
  /** Of its I/O limits, the one that it is nearest to. `limit` is of bytes or requests a second. */
  io?: { kind: 'rbps' | 'wbps' | 'riops' | 'wiops'; limit: number; used_percent: number };
}

export interface CgroupFacts {
  groups: Cgroup[];
}
