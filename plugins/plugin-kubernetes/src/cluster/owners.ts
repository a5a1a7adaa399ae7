import type { Ref } from '../facts.ts';
import type { Metadata } from './objects.ts';

/** The kinds that own pods through a ReplicaSet, by the label that holds the end of its name. */
const TEMPLATE_HASHES = { Deployment: 'pod-template-hash', Rollout: 'rollouts-pod-template-hash' };

export function refOf(kind: string, { namespace = '', name }: Metadata): Ref {
  return { kind, namespace, name };
}

export function controllerOf({ ownerReferences = [], namespace = '' }: Metadata): Ref | undefined {
  const owner = ownerReferences.find(({ controller }) => controller) ?? ownerReferences[0];
  return owner && { kind: owner.kind, namespace, name: owner.name };
}

/** The owner of a pod's ReplicaSet. It spares listing those, of which a cluster keeps ten for each Deployment. */
export function ownerByLabel(pod: Metadata): Ref | undefined {
  const controller = controllerOf(pod);
  if (controller?.kind !== 'ReplicaSet') return undefined;
  for (const [kind, label] of Object.entries(TEMPLATE_HASHES)) {
    const suffix = `-${pod.labels?.[label] ?? ''}`;
    if (controller.name.endsWith(suffix))
      return { ...controller, kind, name: controller.name.slice(0, -suffix.length) };
  }
  return undefined;
}
