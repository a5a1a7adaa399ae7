import { connect, type Connection } from './cluster/connect.ts';
import { CouldNotLook, type Exec } from './cluster/kubectl.ts';
import { listObjects, type Listing } from './cluster/list-objects.ts';
import { readLogs } from './cluster/read-logs.ts';
import type { ClusterFacts, Faults } from './facts.ts';
import { findFaults } from './faults/find-faults.ts';
import { ALL_NAMESPACES, type Settings } from './settings.ts';

/** Each log takes a kubectl of its own. */
const MAX_LOGS = 8;

export interface LookPlan extends Pick<Settings, 'context' | 'namespace' | 'logs'> {
  sinceSecs: number;
  connectSecs: number;
  /** For the whole look, on the clock of `performance.now()`. Logs get what is left. */
  deadline: number;
  /** The lists, which take CPU time, wait for this. */
  after?: Promise<unknown>;
}

/** Reads a cluster and keeps what is wrong with it. It throws `CouldNotLook` rather than pass silence off as health. */
export async function look(exec: Exec, hide: (text: string) => string, plan: LookPlan): Promise<ClusterFacts> {
  const connection = await connect(exec, plan);
  await plan.after;
  const { namespace, objects, missed } = await listScope(connection, plan.namespace ?? connection.namespace);
  const faults = findFaults(objects, Date.now(), plan.sinceSecs);
  if (plan.logs !== false) await addLogs(connection, faults, hide);
  const { pods, workloads, jobs, services, claims, nodes } = objects;
  return {
    context: connection.context,
    namespace: namespace === ALL_NAMESPACES ? null : namespace,
    counts: {
      pods: pods.length,
      workloads: workloads.length,
      jobs: jobs.length,
      services: services.length,
      claims: claims.length,
      nodes: nodes.length,
    },
    faults,
    missed,
  };
}

/** With no namespace named anywhere: all of them or, for a user who may not, the one that kubectl would use. */
async function listScope(connection: Connection, named: string | undefined): Promise<Listing & { namespace: string }> {
  const namespace = named ?? ALL_NAMESPACES;
  try {
    return { namespace, ...(await listObjects(connection, namespace)) };
  } catch (error) {
    if (named !== undefined || !(error instanceof CouldNotLook) || error.status !== 'denied') throw error;
    const { objects, missed } = await listObjects(connection, 'default').catch(() => Promise.reject(error));
    return { namespace: 'default', objects, missed: ['no permission to list all namespaces', ...missed] };
  }
}

async function addLogs({ kubectl }: Connection, { pods, jobs }: Faults, hide: (text: string) => string): Promise<void> {
  const downFirst = [...pods.toSorted((a, b) => a.ready - b.ready), ...jobs];
  const wanted = downFirst.flatMap((fault) => (fault.log ? { fault, log: fault.log } : [])).slice(0, MAX_LOGS);
  await Promise.all(wanted.map(async ({ fault, log }) => (fault.log_lines = await readLogs(kubectl, log, hide))));
}
