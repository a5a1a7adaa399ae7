import type { Labels, Pod, Service } from '../cluster/objects.ts';
import { refOf } from '../cluster/owners.ts';
import { keyOf, type Ref, type ServiceFault } from '../facts.ts';
import { isLive, isReady, type ClusterView } from './cluster-view.ts';
import { groupBy } from './group-by.ts';

/** A pod, or the template of a workload that may have none now. */
interface Labelled {
  owner: Ref;
  labels: Labels;
  pod?: Pod;
}

/** Works out endpoints as their controller does, which also says why there are none. */
export function serviceFaults(view: ClusterView, ailing: ReadonlySet<string>): ServiceFault[] {
  const labelled: Labelled[] = [
    ...view.objects.pods.map((pod) => ({ owner: view.ownerOf(pod), labels: pod.metadata.labels ?? {}, pod })),
    ...view.objects.workloads.map(({ kind, metadata, spec }) => ({
      owner: refOf(kind, metadata),
      labels: spec.template.metadata?.labels ?? {},
    })),
  ];
  const byLabel = groupBy(
    labelled.flatMap((each) => pairsOf(each.labels).map((pair) => ({ each, key: `${each.owner.namespace}/${pair}` }))),
    ({ key }) => key,
  );

  return view.objects.services.flatMap((service) => {
    const { selector = {}, type } = service.spec;
    const ref = refOf(service.kind, service.metadata);
    const pairs = pairsOf(selector);
    if (pairs.length === 0 || type === 'ExternalName') return [];
    const [rarest = [], ...others] = pairs
      .map((pair) => byLabel.get(`${ref.namespace}/${pair}`) ?? [])
      .sort((a, b) => a.length - b.length);
    const selected = rarest.map(({ each }) => each).filter(({ labels }) => misses(labels, selector).length === 0);
    const about = { service: ref, selector: pairs.join(',') };
    if (selected.length > 0) {
      const cause = causeOf(service, selected, ailing);
      return cause ? { ...about, ...cause } : [];
    }
    const related = [rarest, ...others].find((group) => group.length > 0)?.map(({ each }) => each);
    const candidates =
      related ?? labelled.filter(({ owner }) => owner.name === ref.name && owner.namespace === ref.namespace);
    return { ...about, cause: 'no-match', owners: [], detail: nearestLabels(candidates, selector) };
  });
}

function causeOf(
  { spec }: Service,
  selected: readonly Labelled[],
  ailing: ReadonlySet<string>,
): Pick<ServiceFault, 'cause' | 'owners' | 'detail'> | undefined {
  const owners = [...new Map(selected.map(({ owner }) => [keyOf(owner), owner])).values()];
  const serving = selected.flatMap(({ pod }) => pod ?? []).filter(spec.publishNotReadyAddresses ? isLive : isReady);
  if (serving.length === 0) {
    // Otherwise they are starting, or were scaled to zero on purpose.
    return owners.some((owner) => ailing.has(keyOf(owner))) ? { cause: 'none-ready', owners, detail: '' } : undefined;
  }
  const targets = (spec.ports ?? []).map(({ targetPort }) => targetPort);
  const isServed = targets.some((target) => typeof target !== 'string' || serving.some((pod) => hasPort(pod, target)));
  return isServed || targets.length === 0 ? undefined : { cause: 'no-port', owners, detail: targets.join(' or ') };
}

function hasPort({ spec }: Pod, name: string): boolean {
  return [...spec.containers, ...(spec.initContainers ?? [])].some(({ ports }) =>
    ports?.some((port) => port.name === name),
  );
}

/** How the likeliest target differs from the selector, if only in one label. */
function nearestLabels(candidates: readonly Labelled[], selector: Labels): string {
  const near = candidates.find(({ labels }) => misses(labels, selector).length === 1);
  if (!near) return '';
  const [key = ''] = misses(near.labels, selector);
  const value = near.labels[key];
  return `${near.owner.kind} ${near.owner.name} has ${value === undefined ? `no label ${key}` : `${key}=${value}`}`;
}

function misses(labels: Labels, selector: Labels): string[] {
  return Object.keys(selector).filter((key) => labels[key] !== selector[key]);
}

function pairsOf(labels: Labels): string[] {
  return Object.entries(labels).map((pair) => pair.join('='));
}
