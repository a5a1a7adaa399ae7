import { conditionOf, type Container, type ContainerStatus, type Pod } from '../cluster/objects.ts';
import { controllerOf } from '../cluster/owners.ts';
import type { PodTrouble } from '../facts.ts';
import { clip } from '../wording.ts';
import { claimsOf, isReady, type ClusterView } from './cluster-view.ts';
import { containersOf, containerTrouble, lastLogOf } from './container-trouble.ts';

/** How long a healthy pod may take over each step. */
const SCHEDULE_SECS = 120;
const START_SECS = 600;
const RETRY_SECS = 60;
const READY_SECS = 60;
const STOP_SECS = 300;
const START_WARNINGS = /^(?:Failed(?:Mount|MapVolume|AttachVolume|CreatePodSandBox)|NetworkNotReady):/;

/** The one thing that keeps a pod from doing its work. */
export function podTrouble(view: ClusterView, pod: Pod): PodTrouble | undefined {
  const { metadata, status } = pod;
  if (metadata.deletionTimestamp !== undefined) {
    // The timestamp is the end of its grace period.
    const waited_secs = view.secsSince(metadata.deletionTimestamp);
    const finalizers = metadata.finalizers ?? [];
    return waited_secs > STOP_SECS ? { type: 'stuck-terminating', waited_secs, finalizers, detail: '' } : undefined;
  }
  if (status.phase === 'Succeeded') return undefined;
  if (status.phase === 'Failed') return whyFailed(view, pod);
  const plain = containerTrouble(view, pod);
  if (plain && !(plain.type === 'oom-kill' && plain.recovered)) return plain;
  if (status.phase === 'Running') return whyNotReady(view, pod) ?? plain;
  return pod.spec.nodeName === undefined ? whyUnscheduled(view, pod) : whyNotStarted(view, pod);
}

/** A new pod cannot be scheduled until its volumes have been made. */
export function awaitsNewVolume(trouble: PodTrouble): boolean {
  return (
    trouble.type === 'pending' && trouble.waited_secs <= SCHEDULE_SECS && trouble.detail.includes('unbound immediate')
  );
}

/** The container whose failure ended a pod. */
export function failedContainerOf(pod: Pod): ContainerStatus | undefined {
  return containersOf(pod).find(([, { state }]) => state?.terminated?.exitCode)?.[1];
}

function whyFailed(view: ClusterView, pod: Pod): PodTrouble | undefined {
  const { metadata, status } = pod;
  const killed = containerTrouble(view, pod);
  const evicted = status.reason === 'Evicted';
  if (killed?.type === 'oom-kill' && !evicted) return killed;

  const failed = failedContainerOf(pod);
  const end = failed?.state?.terminated;
  const at = end?.finishedAt ?? conditionOf(pod, 'Ready')?.lastTransitionTime ?? status.startTime;
  if (view.secsSince(at ?? metadata.creationTimestamp) > view.sinceSecs) return undefined;
  if (evicted) return { type: 'pod-failed', evicted, detail: clip(status.message?.trim() ?? '') };
  // A controller replaces its pod, and a Job reports for its own.
  if (controllerOf(metadata)) return undefined;
  const detail = failed ? `container ${failed.name} exited with code ${String(end?.exitCode)}` : (status.message ?? '');
  return { type: 'pod-failed', evicted, detail: clip(detail), log: failed && lastLogOf(pod, failed) };
}

function whyUnscheduled(view: ClusterView, pod: Pod): PodTrouble | undefined {
  const scheduled = conditionOf(pod, 'PodScheduled');
  // A gate is a queue's own way of making a pod wait.
  if (scheduled?.reason === 'SchedulingGated') return undefined;
  const waited_secs = view.secsSince(scheduled?.lastTransitionTime ?? pod.metadata.creationTimestamp);
  const verdict =
    scheduled?.status === 'False' ? scheduled.message : view.warningOf('Pod', pod.metadata, /^FailedScheduling:/);
  if (verdict === undefined && waited_secs <= SCHEDULE_SECS) return undefined;
  const detail = verdict?.replace(/(?<=\.) (?:not found|no new claims to deallocate|preemption: ).*/s, '');
  const requests = pod.spec.containers
    .flatMap(({ resources }) => Object.entries(resources?.requests ?? {}))
    .map((request) => request.join(' '))
    .join(', ');
  const claims = claimsOf(pod);
  return { type: 'pending', waited_secs, claims, requests, detail: clip(detail ?? 'no scheduler has taken it up') };
}

function whyNotStarted(view: ClusterView, pod: Pod): PodTrouble | undefined {
  const waited = view.secsSince(pod.status.startTime ?? pod.metadata.creationTimestamp);
  const running = containersOf(pod).findLast(([, { state }]) => state?.running)?.[1];
  const warning = running ? undefined : view.warningOf('Pod', pod.metadata, START_WARNINGS, { withinSecs: START_SECS });
  // A first mount or sandbox often fails, but what does not exist will not come by waiting.
  if (warning !== undefined && (waited > RETRY_SECS || warning.endsWith('not found'))) {
    return { type: 'cannot-start', detail: warning };
  }
  if (!(waited > START_SECS)) return undefined;
  if (!running) return { type: 'cannot-start', detail: 'its containers have not been created' };
  const log = { ...lastLogOf(pod, running), previous: false };
  return { type: 'cannot-start', detail: `init container ${running.name} has not finished`, log };
}

function whyNotReady(view: ClusterView, pod: Pod): PodTrouble | undefined {
  // A Job's pod is not ready once one of its containers has finished.
  if (isReady(pod) || controllerOf(pod.metadata)?.kind === 'Job') return undefined;
  const unready = containersOf(pod).filter(([, { ready, state }]) => !ready && state?.running);
  const ready = conditionOf(pod, 'Ready');
  const warningOf = ({ name }: Container): string | undefined =>
    view.warningOf('Pod', pod.metadata, /^Unhealthy: (?:Readiness|Startup) probe/, { container: name });
  const late = unready.find(([spec, status]) => {
    // A restart resets the container's clock, but not that of a pod whose probe goes on failing.
    const since = warningOf(spec) !== undefined && status.restartCount > 0 ? ready?.lastTransitionTime : undefined;
    return !(view.secsSince(since ?? status.state?.running?.startedAt) <= graceOf(spec, status));
  });
  if (late) return { type: 'not-ready', container: late[0].name, detail: warningOf(late[0]) ?? '' };
  if (ready?.reason !== 'ReadinessGatesNotReady' || view.secsSince(ready.lastTransitionTime) <= START_SECS) {
    return undefined;
  }
  return { type: 'not-ready', container: null, detail: clip(ready.message ?? '') };
}

/** As long as its own probes give it to start, and a minute more. */
function graceOf({ readinessProbe, startupProbe }: Container, { started }: ContainerStatus): number {
  const { initialDelaySeconds = 0, periodSeconds = 10, failureThreshold = 3 } = startupProbe ?? {};
  const startup = startupProbe && !started ? initialDelaySeconds + periodSeconds * failureThreshold : 0;
  return READY_SECS + startup + (readinessProbe?.initialDelaySeconds ?? 0);
}
