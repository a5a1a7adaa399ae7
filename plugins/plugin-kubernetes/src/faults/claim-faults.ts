import type { Claim } from '../cluster/objects.ts';
import { refOf } from '../cluster/owners.ts';
import { keyOf, type ClaimFault, type Ref } from '../facts.ts';
import { claimsOf, isLive, type ClusterView } from './cluster-view.ts';
import { groupBy } from './group-by.ts';

const PROVISION_SECS = 120;
const SELECTED_NODE = 'volume.kubernetes.io/selected-node';

/** The claims of one workload, such as a StatefulSet's, are one fault. */
export function claimFaults(view: ClusterView): ClaimFault[] {
  const users = new Map<string, Ref>();
  for (const pod of view.objects.pods.filter(isLive)) {
    for (const name of claimsOf(pod)) users.set(`${pod.metadata.namespace ?? ''}/${name}`, view.ownerOf(pod));
  }
  const unbound = view.objects.claims.flatMap((claim) => {
    const own = refOf(claim.kind, claim.metadata);
    const detail = whyUnbound(view, claim);
    const owner = users.get(`${own.namespace}/${own.name}`) ?? own;
    return detail === undefined ? [] : { owner, name: own.name, lost: claim.status.phase === 'Lost', detail };
  });
  return [...groupBy(unbound, ({ owner, lost }) => `${keyOf(owner)} ${String(lost)}`).values()].map(
    ([{ name, ...first }, ...rest]) => ({ ...first, claims: [name, ...rest.map((claim) => claim.name)] }),
  );
}

function whyUnbound(view: ClusterView, { kind, metadata, spec, status }: Claim): string | undefined {
  if (status.phase === 'Bound' || metadata.deletionTimestamp !== undefined) return undefined;
  if (status.phase === 'Lost') return `volume ${spec.volumeName ?? ''} is gone`;
  const warning = view.warningOf(kind, metadata, /^(?:ProvisioningFailed|FailedBinding|VolumeMismatch):/);
  if (warning !== undefined) return warning;
  if (spec.volumeName) return `volume ${spec.volumeName} is missing or taken`;
  if (!spec.storageClassName) return 'it has no storage class, and no free volume fits it';

  const { storageClasses } = view.objects;
  // Without the classes, a claim that only waits for its first pod cannot be told from one that is stuck.
  if (!storageClasses) return undefined;
  const storageClass = storageClasses.find((each) => each.metadata.name === spec.storageClassName);
  if (!storageClass) return `storage class ${spec.storageClassName} does not exist`;
  const waitsForPod =
    storageClass.volumeBindingMode === 'WaitForFirstConsumer' && !metadata.annotations?.[SELECTED_NODE];
  if (waitsForPod || view.secsSince(metadata.creationTimestamp) <= PROVISION_SECS) return undefined;
  return `${storageClass.provisioner} has provided no volume`;
}
