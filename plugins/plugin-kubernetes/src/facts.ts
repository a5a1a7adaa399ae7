/** A namespaced object, such as the workload that owns a pod. */
export interface Ref {
  kind: string;
  namespace: string;
  name: string;
}

export interface LogSource {
  namespace: string;
  pod: string;
  container: string;
  /** The run before the current one. */
  previous: boolean;
}

export interface Logged {
  log?: LogSource;
  /** Lines of that log, or why there are none. Absent if it was not asked for. */
  log_lines?: string[];
}

/** What ails one pod. */
export type Ailment =
  | { type: 'oom-kill'; container: string; memory_limit: string | null; restarts: number; recovered: boolean }
  | { type: 'crash-loop'; container: string; exit_code: number | null; restarts: number; failed_probe: string | null }
  | { type: 'image-pull'; image: string }
  | { type: 'cannot-start' }
  | { type: 'pending'; waited_secs: number; claims: string[]; requests: string }
  | { type: 'not-ready'; container: string | null }
  | { type: 'pod-failed'; evicted: boolean }
  | { type: 'stuck-terminating'; waited_secs: number; finalizers: string[] };

/** `detail` is the cluster's own account of it, and may be empty. */
export type PodTrouble = Ailment & Logged & { detail: string };

/** One ailment of one workload, as the worst of its pods has it. */
export type PodFault = PodTrouble & {
  owner: Ref;
  pod: string;
  node: string | null;
  affected: number;
  /** How many pods the workload has, and how many of them are ready. */
  total: number;
  ready: number;
};

export interface RolloutFault {
  owner: Ref;
  desired: number;
  ready: number;
  updated: number;
  cause: 'deadline' | 'cannot-create' | 'no-pods' | 'waits-for-pod';
  detail: string;
}

export interface JobFault extends Logged {
  /** Its CronJob, or itself. */
  owner: Ref;
  job: string;
  cause: 'failed' | 'retrying' | 'cannot-create' | 'overdue';
  /** Since it failed, or else since it started. */
  secs: number;
  detail: string;
}

export interface ClaimFault {
  /** The workload that mounts them, or else the claim itself. */
  owner: Ref;
  claims: [string, ...string[]];
  lost: boolean;
  detail: string;
}

export interface ServiceFault {
  service: Ref;
  selector: string;
  cause: 'no-match' | 'no-port' | 'none-ready';
  /** The workloads that it selects. */
  owners: Ref[];
  /** The labels that come nearest to its selector, or the name of the port that no pod has. */
  detail: string;
}

export interface NodeFault {
  node: string;
  down: boolean;
  cordoned: boolean;
  conditions: { type: string; detail: string }[];
  /** Since the first of them changed, if that is known. */
  secs: number | null;
  /** The workloads with pods on it, if it is down. */
  owners: Ref[];
}

export interface Faults {
  pods: PodFault[];
  rollouts: RolloutFault[];
  jobs: JobFault[];
  claims: ClaimFault[];
  services: ServiceFault[];
  nodes: NodeFault[];
}

/** Only what is unwell is kept, so that the facts of a large cluster stay small and hold no pod's environment. */
export interface ClusterFacts {
  context: string;
  /** Null for all of them. */
  namespace: string | null;
  counts: Record<'pods' | 'workloads' | 'jobs' | 'services' | 'claims' | 'nodes', number>;
  faults: Faults;
  /** What could not be seen, and why. */
  missed: string[];
}

/** `shop/deployment/api`: a finding's subject, and what ties the findings of one workload together. */
export function keyOf({ kind, namespace, name }: Ref): string {
  return `${namespace}/${kind.toLowerCase()}/${name}`;
}
