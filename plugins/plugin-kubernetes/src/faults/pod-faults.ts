import { controllerOf } from '../cluster/owners.ts';
import { keyOf, type ClaimFault, type NodeFault, type PodFault, type PodTrouble } from '../facts.ts';
import { isLive, isReady, type ClusterView } from './cluster-view.ts';
import { groupBy } from './group-by.ts';
import { settledJobs } from './job-faults.ts';
import { awaitsNewVolume, podTrouble } from './pod-trouble.ts';

/** One fault for each ailment of each workload, however many pods have it. */
export function podFaults(view: ClusterView, nodes: readonly NodeFault[], claims: readonly ClaimFault[]): PodFault[] {
  // Nobody updates the status of a pod whose node is down.
  const downNodes = new Set(nodes.filter(({ down }) => down).map(({ node }) => node));
  const settled = settledJobs(view);
  const heldUp = new Set(claims.map(({ owner }) => keyOf(owner)));
  const troubled = view.objects.pods.flatMap((pod) => {
    const controller = controllerOf(pod.metadata);
    if (downNodes.has(pod.spec.nodeName ?? '') || (controller && settled.has(keyOf(controller)))) return [];
    const trouble = podTrouble(view, pod);
    if (!trouble) return [];
    const owner = view.ownerOf(pod);
    return awaitsNewVolume(trouble) && !heldUp.has(keyOf(owner)) ? [] : { pod, trouble, owner };
  });

  const worstFirst = troubled.toSorted((a, b) => weightOf(b.trouble) - weightOf(a.trouble));
  return [...groupBy(worstFirst, ({ owner, trouble }) => `${keyOf(owner)} ${trouble.type}`).values()].map((group) => {
    const [{ pod, trouble, owner }] = group;
    const live = view.podsOf(owner).filter(isLive);
    return {
      ...trouble,
      owner,
      pod: pod.metadata.name,
      node: pod.spec.nodeName ?? null,
      affected: group.length,
      total: live.length + group.filter((each) => !isLive(each.pod)).length,
      ready: live.filter(isReady).length,
    };
  });
}

/** Which pod speaks for a workload: one that is still down, that has restarted most, or whose trouble is explained. */
function weightOf(trouble: PodTrouble): number {
  if (trouble.type === 'oom-kill' && trouble.recovered) return -1;
  return ('restarts' in trouble ? trouble.restarts : 0) + Number(trouble.detail !== '');
}
