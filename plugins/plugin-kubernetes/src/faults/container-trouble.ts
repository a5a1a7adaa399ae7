import type { Container, ContainerStatus, Pod, Termination } from '../cluster/objects.ts';
import type { LogSource, PodTrouble } from '../facts.ts';
import { clip } from '../wording.ts';
import type { ClusterView } from './cluster-view.ts';

const IMAGE_REASONS = /^(?:ErrImage|ImagePull|ImageInspect|InvalidImageName|RegistryUnavailable|SignatureValidation)/;
const START_REASONS = /^(?:CreateContainer(?:Config)?|RunContainer|PreCreateHook|P(?:re|ost)StartHook)Error$/;
const NEVER_RAN = /^(?:StartError|ContainerCannotRun)$/;
/** After a run this long, the kubelet itself forgets earlier crashes. */
const STABLE_SECS = 600;
const LOOP_RESTARTS = 3;

/** What is plainly wrong with the first container that has something wrong. Init containers come first. */
export function containerTrouble(view: ClusterView, pod: Pod): PodTrouble | undefined {
  const troubles = containersOf(pod).flatMap(([spec, status]) => troubleOf(view, pod, spec, status) ?? []);
  return troubles.find((trouble) => !(trouble.type === 'oom-kill' && trouble.recovered)) ?? troubles[0];
}

export function containersOf({ spec, status }: Pod): [Container, ContainerStatus][] {
  const statuses = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
  return [...(spec.initContainers ?? []), ...spec.containers].flatMap((container) =>
    statuses
      .filter(({ name }) => name === container.name)
      .map((each): [Container, ContainerStatus] => [container, each]),
  );
}

export function lastEndOf({ state, lastState }: ContainerStatus): Termination | undefined {
  return state?.terminated ?? lastState?.terminated;
}

/** The log of the run that ended last. */
export function lastLogOf({ metadata }: Pod, { name, state }: ContainerStatus): LogSource {
  return { namespace: metadata.namespace ?? '', pod: metadata.name, container: name, previous: !state?.terminated };
}

function troubleOf(view: ClusterView, pod: Pod, spec: Container, status: ContainerStatus): PodTrouble | undefined {
  const { reason = '', message = '' } = status.state?.waiting ?? {};
  if (IMAGE_REASONS.test(reason)) {
    // While it backs off, only an event still has the registry's answer.
    const answer = view.wholeWarningOf('Pod', pod.metadata, /^Failed: Failed to pull image/, { container: spec.name });
    const detail = message.startsWith('Back-off') && answer?.includes(`"${spec.image}"`) ? answer : message;
    return { type: 'image-pull', image: spec.image, detail: clip(registryAnswer(detail)) || reason };
  }
  if (START_REASONS.test(reason)) return { type: 'cannot-start', detail: clip(message) || reason };

  const end = lastEndOf(status);
  const ended = { container: status.name, restarts: status.restartCount, log: lastLogOf(pod, status) };
  const looping = isLooping(view, pod, status);
  if (end?.reason === 'OOMKilled' && (looping || !(view.secsSince(end.finishedAt) > view.sinceSecs))) {
    const memory_limit = spec.resources?.limits?.memory ?? null;
    return { type: 'oom-kill', ...ended, memory_limit, recovered: status.ready && !looping, detail: '' };
  }
  if (!looping) return undefined;
  // Its program never ran, so it has no exit code or log of its own.
  if (NEVER_RAN.test(end?.reason ?? '')) return { type: 'cannot-start', detail: clip(end?.message?.trim() ?? '') };
  // A probe also fails when its container has died, so only an end that a signal could have caused is put down to it.
  const probe = [0, 137, 143].includes(end?.exitCode ?? 0)
    ? view.warningOf('Pod', pod.metadata, /^Unhealthy: (?:Liveness|Startup) probe/, {
        withinSecs: STABLE_SECS,
        container: spec.name,
      })
    : undefined;
  const failed_probe = probe?.split(' ')[0]?.toLowerCase() ?? null;
  const detail = probe ?? clip(end?.message?.trim() ?? '');
  return { type: 'crash-loop', ...ended, exit_code: end?.exitCode ?? null, failed_probe, detail };
}

/** containerd names the image at each layer of its error, which pushes the cause past what is kept of a long name. */
function registryAnswer(message: string): string {
  return message.replace(/^.*failed to (?:pull and unpack image|resolve reference) "[^"]*": /s, '');
}

/** `CrashLoopBackOff` shows only between two runs, so a loop is also known by its short runs. */
function isLooping(view: ClusterView, pod: Pod, status: ContainerStatus): boolean {
  if (status.state?.waiting?.reason === 'CrashLoopBackOff') return true;
  const end = lastEndOf(status);
  if (!end || status.restartCount < LOOP_RESTARTS || pod.status.phase === 'Failed') return false;
  const isInit = pod.status.initContainerStatuses?.includes(status) === true;
  // It has done its work at last, although other containers of a Job's pod may go on.
  if (status.state?.terminated?.exitCode === 0 && (isInit || pod.spec.restartPolicy === 'OnFailure')) return false;

  const endedSecsAgo = view.secsSince(end.finishedAt);
  const ranSecs = view.secsSince(end.startedAt) - endedSecsAgo;
  if (!(endedSecsAgo < STABLE_SECS) || ranSecs > STABLE_SECS) return false;
  const hasOutlivedLastRun = view.secsSince(status.state?.running?.startedAt) > 2 * ranSecs + 10;
  return !(status.ready && hasOutlivedLastRun);
}
