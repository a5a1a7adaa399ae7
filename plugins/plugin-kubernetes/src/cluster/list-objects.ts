import type { ExecResult } from '@aic/plugin-sdk';
import { ALL_NAMESPACES } from '../settings.ts';
import type { Connection } from './connect.ts';
import { complaintOf, CouldNotLook, failureOf, isForbidden } from './kubectl.ts';
import type { Claim, ClusterObjects, Job, Node, Pod, Service, StorageClass, Warning, Workload } from './objects.ts';
import { controllerOf, ownerByLabel } from './owners.ts';

const MAX_MEBIBYTES = 256;
const BOUNDS = { maxBytes: MAX_MEBIBYTES * 2 ** 20 };
/** One kubectl lists them all, since each start may run a slow credential helper. */
const TYPES =
  'deployments.apps,statefulsets.apps,daemonsets.apps,jobs.batch,services,persistentvolumeclaims,nodes,storageclasses.storage.k8s.io';

type Listed = Workload | Job | Service | Claim | Node | StorageClass;

export interface Listing {
  objects: ClusterObjects;
  /** What could not be seen, and why. */
  missed: string[];
}

/** Without the pods it fails. Any other type may be forbidden, and is then named as missed. */
export async function listObjects(connection: Connection, namespace: string): Promise<Listing> {
  const { kubectl, context, hasPath } = connection;
  const isAll = namespace === ALL_NAMESPACES;
  const path = isAll ? '/api/v1' : `/api/v1/namespaces/${namespace}`;
  const scope = isAll ? ['-A'] : ['-n', namespace];
  const list = (...what: string[]): Promise<ExecResult> => kubectl(['get', ...what, ...scope, '-o', 'json'], BOUNDS);
  // kubectl passes this through, where it would spend seconds decoding thousands of pods.
  const listRaw = (what: string): Promise<ExecResult> => kubectl(['get', '--raw', `${path}/${what}`], BOUNDS);
  const [pods, events, rest] = await Promise.all([
    hasPath ? list('pods') : listRaw('pods'),
    hasPath ? list('events', '--field-selector=type=Warning') : listRaw('events?fieldSelector=type=Warning'),
    list(TYPES),
  ]);
  if (pods.status !== 'ok') throw failureOf(pods, context);
  if (rest.status !== 'ok' && !isOnlyForbidden(rest)) throw failureOf(rest, context);

  const forbidden = [...`${rest.stderr}\n${events.stderr}`.matchAll(/(\w+)[\w.]* is forbidden: /g)].map(
    ([, type]) => type,
  );
  const missed = forbidden.length > 0 ? [`no permission to list ${forbidden.join(', ')}`] : [];
  if (events.status !== 'ok' && !isForbidden(events)) missed.push(`events: ${complaintOf(events)}`);

  const listed = itemsOf<Listed>(rest);
  const ofKind = <Kind extends Listed['kind']>(...kinds: Kind[]): (Listed & { kind: Kind })[] =>
    listed.filter((item): item is Listed & { kind: Kind } => kinds.some((kind) => kind === item.kind));
  const objects: ClusterObjects = {
    pods: itemsOf<Pod>(pods),
    workloads: ofKind('Deployment', 'StatefulSet', 'DaemonSet'),
    replicaSets: [],
    jobs: ofKind('Job'),
    claims: ofKind('PersistentVolumeClaim'),
    storageClasses: forbidden.includes('storageclasses') ? undefined : ofKind('StorageClass'),
    services: ofKind('Service'),
    nodes: ofKind('Node'),
    warnings: events.status === 'ok' ? itemsOf<Warning>(events) : [],
  };
  if (objects.pods.some(({ metadata }) => controllerOf(metadata)?.kind === 'ReplicaSet' && !ownerByLabel(metadata))) {
    const sets = await list('replicasets.apps');
    // Without them, such pods are told under their ReplicaSet.
    if (sets.status === 'ok') objects.replicaSets = itemsOf(sets);
  }
  if (!isAll && objects.pods.length === 0) await checkNamespace(connection, namespace);
  return { objects, missed };
}

function isOnlyForbidden(result: ExecResult): boolean {
  const errors = result.stderr.split('\n').filter((line) => /^(?:error|unable|the connection)/i.test(line));
  return result.status !== 'timeout' && errors.length > 0 && errors.every((line) => line.includes('(Forbidden)'));
}

function itemsOf<Item>({ stdout, truncated }: ExecResult): Item[] {
  if (truncated) {
    throw new CouldNotLook('error', `a list is over ${MAX_MEBIBYTES} MiB`, 'Look at one namespace, with -n.');
  }
  try {
    const { items } = JSON.parse(stdout) as { items: Item[] | null };
    return [...(items === null ? [] : items)];
  } catch {
    const hint = 'A proxy or a login page may be in the way: kubectl cluster-info';
    throw new CouldNotLook('error', 'the answer is not a Kubernetes list', hint);
  }
}

/** A misspelt namespace lists as an empty one, which would pass for healthy. */
async function checkNamespace({ kubectl, context }: Connection, namespace: string): Promise<void> {
  const { stderr } = await kubectl(['get', 'namespace', namespace, '-o', 'name']);
  if (!stderr.includes('(NotFound)')) return;
  const hint = 'kubectl get namespaces lists them.';
  throw new CouldNotLook('error', `context ${context} has no namespace ${namespace}`, hint);
}
