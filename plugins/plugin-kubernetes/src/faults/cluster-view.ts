import { conditionOf, type ClusterObjects, type Metadata, type Pod, type Warning } from '../cluster/objects.ts';
import { controllerOf, ownerByLabel, refOf } from '../cluster/owners.ts';
import { keyOf, type Ref } from '../facts.ts';
import { clip } from '../wording.ts';
import { groupBy } from './group-by.ts';

interface WarningFilter {
  withinSecs?: number;
  /** Leaves out the warnings about a pod's other containers. */
  container?: string;
}

/** The objects at one moment, indexed so that no question scans them all. */
export class ClusterView {
  readonly #warnings: Map<string, Warning[]>;
  readonly #owners = new Map<string, Ref>();
  readonly #pods: Map<string, Pod[]>;

  constructor(
    readonly objects: ClusterObjects,
    readonly now: number,
    /** Events older than this are not news. */
    readonly sinceSecs: number,
  ) {
    const newestFirst = objects.warnings.toSorted((a, b) => this.#ageOf(a) - this.#ageOf(b));
    this.#warnings = groupBy(newestFirst, ({ involvedObject }) => keyOf({ namespace: '', ...involvedObject }));
    for (const { metadata } of objects.jobs) {
      const owner = controllerOf(metadata);
      if (owner?.kind === 'CronJob') this.#owners.set(keyOf(refOf('Job', metadata)), owner);
    }
    for (const { metadata } of objects.replicaSets) {
      const owner = controllerOf(metadata);
      if (owner) this.#owners.set(keyOf(refOf('ReplicaSet', metadata)), owner);
    }
    this.#pods = groupBy(objects.pods, (pod) => keyOf(this.ownerOf(pod)));
  }

  /** NaN for a time that is not given, which is then neither recent nor old. */
  secsSince(time: string | null | undefined): number {
    return Math.max(0, Math.round((this.now - Date.parse(time ?? '')) / 1000));
  }

  /** The workload that a person would edit, or the pod itself. */
  ownerOf({ metadata }: Pod): Ref {
    const controller = controllerOf(metadata);
    if (!controller || controller.kind === 'Node') return refOf('Pod', metadata);
    return ownerByLabel(metadata) ?? this.#owners.get(keyOf(controller)) ?? controller;
  }

  ownerOfJob(job: Ref): Ref {
    return this.#owners.get(keyOf(job)) ?? job;
  }

  podsOf(owner: Ref): Pod[] {
    return this.#pods.get(keyOf(owner)) ?? [];
  }

  /** The newest warning about an object whose `reason: message` matches, and not one about a namesake before it. */
  warningOf(kind: string, metadata: Metadata, pattern: RegExp, filter: WarningFilter = {}): string | undefined {
    const whole = this.wholeWarningOf(kind, metadata, pattern, filter);
    return whole && clip(whole);
  }

  /** As `warningOf`, for a caller that shortens it in its own way. */
  wholeWarningOf(kind: string, metadata: Metadata, pattern: RegExp, filter: WarningFilter): string | undefined {
    const { withinSecs = Infinity, container } = filter;
    const found = this.#warnings.get(keyOf(refOf(kind, metadata)))?.find((warning) => {
      const { involvedObject, reason = '', message = '' } = warning;
      // Such as `spec.containers{app}`.
      const about = /\{(.+)\}$/.exec(involvedObject.fieldPath ?? '')?.[1] ?? container;
      const isSame = (involvedObject.uid ?? metadata.uid) === metadata.uid && about === (container ?? about);
      return isSame && this.#ageOf(warning) <= withinSecs && pattern.test(`${reason}: ${message}`);
    });
    return found && (found.message?.trim() ?? '');
  }

  #ageOf({ series, lastTimestamp, eventTime, metadata }: Warning): number {
    return this.secsSince(series?.lastObservedTime ?? lastTimestamp ?? eventTime ?? metadata.creationTimestamp);
  }
}

/** It has neither ended nor been told to. */
export function isLive({ metadata, status }: Pod): boolean {
  return metadata.deletionTimestamp === undefined && status.phase !== 'Succeeded' && status.phase !== 'Failed';
}

export function isReady(pod: Pod): boolean {
  return isLive(pod) && conditionOf(pod, 'Ready')?.status === 'True';
}

export function claimsOf({ metadata, spec }: Pod): string[] {
  return (spec.volumes ?? []).flatMap(({ name, persistentVolumeClaim, ephemeral }) =>
    ephemeral ? `${metadata.name}-${name}` : (persistentVolumeClaim?.claimName ?? []),
  );
}
