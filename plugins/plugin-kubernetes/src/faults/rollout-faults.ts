import { conditionOf, type Workload } from '../cluster/objects.ts';
import { refOf } from '../cluster/owners.ts';
import { keyOf, type RolloutFault } from '../facts.ts';
import { clip } from '../wording.ts';
import { isLive, type ClusterView } from './cluster-view.ts';

const CREATE_SECS = 120;

type Progress = Omit<RolloutFault, 'cause' | 'detail'>;

/** `ailing` holds the keys of the workloads that have a pod in trouble. */
export function rolloutFaults(view: ClusterView, ailing: ReadonlySet<string>): RolloutFault[] {
  return view.objects.workloads.flatMap((workload) => {
    const { kind, metadata, spec, status } = workload;
    const progress = {
      owner: refOf(kind, metadata),
      desired: spec.replicas ?? status.desiredNumberScheduled ?? 0,
      ready: status.readyReplicas ?? status.numberReady ?? 0,
      updated: status.updatedReplicas ?? status.updatedNumberScheduled ?? 0,
    };
    if (progress.desired === 0 || spec.paused || metadata.deletionTimestamp !== undefined) return [];
    const cause = causeOf(view, workload, progress, ailing);
    return cause ? { ...progress, ...cause } : [];
  });
}

function causeOf(
  view: ClusterView,
  workload: Workload,
  { owner, desired, ready, updated }: Progress,
  ailing: ReadonlySet<string>,
): Pick<RolloutFault, 'cause' | 'detail'> | undefined {
  const { kind, metadata, spec } = workload;
  const pods = view.podsOf(owner).filter(isLive).length;
  const failure = conditionOf(workload, 'ReplicaFailure');
  if (failure?.status === 'True') return { cause: 'cannot-create', detail: clip(failure.message ?? '') };
  // Only a Deployment has conditions for these.
  const refusal = pods < desired && ready < desired ? view.warningOf(kind, metadata, /^FailedCreate:/) : undefined;
  if (refusal !== undefined) return { cause: 'cannot-create', detail: refusal };

  const progressing = conditionOf(workload, 'Progressing');
  if (progressing?.reason === 'ProgressDeadlineExceeded') {
    return { cause: 'deadline', detail: clip(progressing.message ?? '') };
  }
  const { type, rollingUpdate } = spec.updateStrategy ?? {};
  const isRolling = type === 'RollingUpdate' && updated > 0 && updated < desired - (rollingUpdate?.partition ?? 0);
  if (isRolling && ready < desired && ailing.has(keyOf(owner))) return { cause: 'waits-for-pod', detail: '' };

  // Just after it is scaled up, or while it is recreated, a workload has no live pods either.
  const changed = conditionOf(workload, 'Available')?.lastTransitionTime ?? metadata.creationTimestamp;
  const isDeserted = ready === 0 && view.podsOf(owner).length === 0 && view.secsSince(changed) > CREATE_SECS;
  return isDeserted ? { cause: 'no-pods', detail: '' } : undefined;
}
