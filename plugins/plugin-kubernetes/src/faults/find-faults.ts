import type { ClusterObjects } from '../cluster/objects.ts';
import { keyOf, type Faults, type Ref } from '../facts.ts';
import { claimFaults } from './claim-faults.ts';
import { ClusterView } from './cluster-view.ts';
import { jobFaults } from './job-faults.ts';
import { nodeFaults } from './node-faults.ts';
import { podFaults } from './pod-faults.ts';
import { rolloutFaults } from './rollout-faults.ts';
import { serviceFaults } from './service-faults.ts';

/** Pure. It keeps what is unwell, and leaves out what is only starting, finished or scaled away. */
export function findFaults(objects: ClusterObjects, now: number, sinceSecs: number): Faults {
  const view = new ClusterView(objects, now, sinceSecs);
  const keysOf = (owners: readonly Ref[]): Set<string> => new Set(owners.map(keyOf));
  const nodes = nodeFaults(view);
  const claims = claimFaults(view);
  const pods = podFaults(view, nodes, claims);
  const ailing = [...pods.map(({ owner }) => owner), ...nodes.flatMap(({ owners }) => owners)];
  const rollouts = rolloutFaults(view, keysOf(ailing));
  const services = serviceFaults(view, keysOf([...ailing, ...rollouts.map(({ owner }) => owner)]));
  return { pods, rollouts, jobs: jobFaults(view), claims, services, nodes };
}
