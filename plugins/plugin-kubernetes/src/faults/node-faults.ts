import { conditionOf, type Condition, type Node } from '../cluster/objects.ts';
import { keyOf, type NodeFault } from '../facts.ts';
import { clip } from '../wording.ts';
import type { ClusterView } from './cluster-view.ts';
import { groupBy } from './group-by.ts';

/** The kubelet's and the node problem detector's. Other add-ons have conditions that are true when all is well. */
const BAD_WHEN_TRUE =
  /Pressure$|Problem$|Unhealthy$|^Frequent|^(?:NetworkUnavailable|KernelDeadlock|Read[oO]nlyFilesystem)$/;
const JOIN_SECS = 180;

export function nodeFaults(view: ClusterView): NodeFault[] {
  const unfinished = view.objects.pods.filter(
    ({ status }) => status.phase !== 'Succeeded' && status.phase !== 'Failed',
  );
  const podsByNode = groupBy(unfinished, ({ spec }) => spec.nodeName ?? '');
  return view.objects.nodes.flatMap((node) => {
    const ready = conditionOf(node, 'Ready');
    const down = ready !== undefined && ready.status !== 'True';
    const others = (node.status.conditions ?? []).filter(
      ({ type, status }) => status === 'True' && BAD_WHEN_TRUE.test(type),
    );
    const bad = down ? [ready, ...others] : others;
    if (bad.length === 0 || isJoining(view, node, bad)) return [];

    const owners = (down ? (podsByNode.get(node.metadata.name) ?? []) : []).map((pod) => view.ownerOf(pod));
    const secs = view.secsSince(bad[0]?.lastTransitionTime);
    return {
      node: node.metadata.name,
      down,
      cordoned: node.spec.unschedulable === true,
      conditions: bad.map(({ type, message, reason = '' }) => ({ type, detail: clip(message ?? reason) })),
      secs: Number.isNaN(secs) ? null : secs,
      owners: [...new Map(owners.map((owner) => [keyOf(owner), owner])).values()],
    };
  });
}

/** A new node is not ready until its network is. */
function isJoining(view: ClusterView, { metadata }: Node, bad: readonly Condition[]): boolean {
  const isSettingUp = ({ reason, message = '' }: Condition): boolean =>
    reason === 'NoRouteCreated' || /network (?:plugin )?not ready|CSINode|may not have completed/i.test(message);
  return view.secsSince(metadata.creationTimestamp) <= JOIN_SECS && bad.every(isSettingUp);
}
