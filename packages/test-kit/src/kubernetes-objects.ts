// What a kubelet would write into a pod's status.

export const ago = (secs: number): string => new Date(Date.now() - secs * 1000).toISOString().replace(/\.\d+/, '');

export const running = (secs: number): object => ({ running: { startedAt: ago(secs) } });

export const waiting = (reason: string, message = ''): object => ({ waiting: { reason, message } });

export const ended = (exitCode: number, { reason = 'Error', secsAgo = 20, ranSecs = 2 } = {}): object => ({
  terminated: { exitCode, reason, startedAt: ago(secsAgo + ranSecs), finishedAt: ago(secsAgo) },
});

/** The status of a pod with one container, `app`, which is running and ready unless `container` says otherwise. */
export function podStatus(container: Record<string, unknown> = {}, phase = 'Running'): object {
  const status = { name: 'app', image: 'app:1', imageID: '', restartCount: 0, state: running(7200), ready: true };
  const ready = (container.ready ?? !container.state) === true;
  return {
    phase,
    startTime: ago(7200),
    conditions: [{ type: 'Ready', status: ready ? 'True' : 'False', lastTransitionTime: ago(300) }],
    containerStatuses: [{ ...status, ...container, ready }],
  };
}

export const crashing = (last = ended(1)): object =>
  podStatus({ state: waiting('CrashLoopBackOff'), lastState: last, restartCount: 6 });

export function nodeStatus(kubeletPort: number, conditions: object[] = [{ type: 'Ready', status: 'True' }]): object {
  const room = { cpu: '8', memory: '32Gi', pods: '110' };
  return {
    conditions,
    capacity: room,
    allocatable: room,
    addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
    daemonEndpoints: { kubeletEndpoint: { Port: kubeletPort } },
  };
}
