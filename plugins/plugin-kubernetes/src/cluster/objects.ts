// The parts of the API's objects that are read here. The API leaves out whatever is zero or empty.

export type Labels = Record<string, string>;

export interface Metadata {
  name: string;
  namespace?: string;
  uid?: string;
  labels?: Labels;
  annotations?: Labels;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  finalizers?: string[];
  ownerReferences?: { kind: string; name: string; controller?: boolean }[];
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string | null;
}

export interface Container {
  name: string;
  image: string;
  ports?: { name?: string }[];
  resources?: { limits?: Labels; requests?: Labels };
  readinessProbe?: { initialDelaySeconds?: number };
  startupProbe?: { initialDelaySeconds?: number; periodSeconds?: number; failureThreshold?: number };
}

export interface Termination {
  exitCode: number;
  reason?: string;
  message?: string;
  startedAt?: string | null;
  finishedAt?: string | null;
}

export interface ContainerState {
  waiting?: { reason?: string; message?: string };
  running?: { startedAt?: string | null };
  terminated?: Termination;
}

export interface ContainerStatus {
  name: string;
  ready: boolean;
  started?: boolean;
  restartCount: number;
  state?: ContainerState;
  lastState?: ContainerState;
}

export interface Pod {
  metadata: Metadata;
  spec: {
    nodeName?: string;
    restartPolicy?: string;
    containers: Container[];
    initContainers?: Container[];
    volumes?: { name: string; persistentVolumeClaim?: { claimName: string }; ephemeral?: object }[];
  };
  status: {
    phase?: string;
    reason?: string;
    message?: string;
    startTime?: string;
    conditions?: Condition[];
    containerStatuses?: ContainerStatus[];
    initContainerStatuses?: ContainerStatus[];
  };
}

export interface Workload {
  kind: 'Deployment' | 'StatefulSet' | 'DaemonSet';
  metadata: Metadata;
  spec: {
    replicas?: number;
    paused?: boolean;
    template: { metadata?: { labels?: Labels } };
    updateStrategy?: { type?: string; rollingUpdate?: { partition?: number } };
  };
  status: {
    conditions?: Condition[];
    readyReplicas?: number;
    updatedReplicas?: number;
    desiredNumberScheduled?: number;
    numberReady?: number;
    updatedNumberScheduled?: number;
  };
}

export interface Job {
  kind: 'Job';
  metadata: Metadata;
  spec: { suspend?: boolean; activeDeadlineSeconds?: number };
  status: {
    conditions?: Condition[];
    startTime?: string;
    completionTime?: string;
    active?: number;
    succeeded?: number;
    failed?: number;
  };
}

export interface Claim {
  kind: 'PersistentVolumeClaim';
  metadata: Metadata;
  spec: { storageClassName?: string; volumeName?: string };
  status: { phase?: string };
}

export interface StorageClass {
  kind: 'StorageClass';
  metadata: Metadata;
  provisioner: string;
  volumeBindingMode?: string;
}

export interface Service {
  kind: 'Service';
  metadata: Metadata;
  spec: {
    type?: string;
    selector?: Labels;
    publishNotReadyAddresses?: boolean;
    ports?: { targetPort?: number | string }[];
  };
}

export interface Node {
  kind: 'Node';
  metadata: Metadata;
  spec: { unschedulable?: boolean };
  status: { conditions?: Condition[] };
}

export interface Warning {
  metadata: Metadata;
  involvedObject: { kind: string; name: string; namespace?: string; uid?: string; fieldPath?: string };
  reason?: string;
  message?: string;
  lastTimestamp?: string | null;
  eventTime?: string | null;
  series?: { lastObservedTime?: string };
}

export interface ClusterObjects {
  pods: Pod[];
  workloads: Workload[];
  /** Listed only if a pod's labels do not tell whose its ReplicaSet is. */
  replicaSets: { metadata: Metadata }[];
  jobs: Job[];
  claims: Claim[];
  /** Undefined where they may not be listed, since a class that is missing is a finding. */
  storageClasses: StorageClass[] | undefined;
  services: Service[];
  nodes: Node[];
  warnings: Warning[];
}

export function conditionOf(object: { status: { conditions?: Condition[] } }, type: string): Condition | undefined {
  return object.status.conditions?.find((condition) => condition.type === type);
}
