export interface Unit {
  name: string;
  /** systemd's ActiveState and SubState. */
  state: string;
  sub_state: string;
  /** `success`, `exit-code`, `signal`, `oom-kill`, `timeout`… */
  result: string;
  /** The main process's exit code or signal. */
  exit?: { by: 'code' | 'signal'; number: number };
  restarts: number;
  changed_secs_ago: number;
  /** Set where metrics tell the state alone: the result, the restarts and the age are then not known. */
  state_only?: boolean;
  pid?: number;
  /** Read only for a unit in trouble. */
  last_lines: string[];
}

export interface UnitFacts {
  /** Those that are running, starting or failed. */
  units: Unit[];
}

export interface Container {
  id: string;
  name: string;
  image: string;
  /** `running`, `exited`, `restarting`… */
  state: string;
  /** As Docker words it. */
  status: string;
  unhealthy: boolean;
  exit?: { code: number; secs_ago: number };
}

export interface ContainerFacts {
  containers: Container[];
}

/** Sizes are as Docker words them. */
export interface DockerSpaceFacts {
  kinds: { kind: string; count: number; size: string; reclaimable: string }[];
}

export interface DockerImageFacts {
  images: { name: string; id: string; size: string; created: string }[];
}

export interface GitFacts {
  branch: string;
  /** Lines of `git status --short`. */
  changes: string[];
  commits: string[];
}
