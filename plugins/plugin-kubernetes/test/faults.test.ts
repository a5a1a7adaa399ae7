import { createHost } from '@aic/engine/host/create-host';
import { ago, crashing, ended, podStatus, running, waiting } from '@aic/test-kit/kubernetes-objects';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';
import { findFaults } from '../src/faults/find-faults.ts';
import { findingRules } from '../src/hooks/finding-rules.ts';

const DAY = 86_400;
const meta = (name, more = {}) => ({ name, namespace: 'shop', uid: name, creationTimestamp: ago(DAY), ...more });
const ownedBy = (kind, name) => ({ ownerReferences: [{ kind, name, controller: true }] });
const condition = (type, status, secs, more = {}) => ({ type, status, lastTransitionTime: ago(secs), ...more });

const API = { ...ownedBy('ReplicaSet', 'api-7d4'), labels: { app: 'api', 'pod-template-hash': '7d4' } };
const pod = (status, metadata = API, spec = {}) => ({
  metadata: meta('api-1', metadata),
  spec: { nodeName: 'n1', containers: [{ name: 'app', image: 'app:1' }], ...spec },
  status,
});
const unscheduled = (message, reason = 'Unschedulable', spec = {}) =>
  pod({ phase: 'Pending', conditions: [condition('PodScheduled', 'False', 600, { reason, message })] }, API, {
    nodeName: undefined,
    ...spec,
  });
const creating = (secs) =>
  pod({ ...podStatus({ state: waiting('ContainerCreating') }, 'Pending'), startTime: ago(secs) });
const withInit = (container) =>
  pod({ phase: 'Pending', startTime: ago(900), initContainerStatuses: podStatus(container).containerStatuses }, API, {
    containers: [],
    initContainers: [{ name: 'app', image: 'app:1' }],
  });
const evicted = (secs) => pod({ phase: 'Failed', reason: 'Evicted', message: 'low on disk', startTime: ago(secs) });
const warning = (reason, message, { kind = 'Pod', name = 'api-1', uid = name } = {}) => ({
  metadata: meta('event'),
  involvedObject: { kind, namespace: 'shop', name, uid },
  lastTimestamp: ago(10),
  reason,
  message,
});
const workload = (kind, status, spec = {}) => ({
  kind,
  metadata: meta('api'),
  spec: { replicas: 3, template: { metadata: { labels: { app: 'api' } } }, ...spec },
  status,
});
const service = (selector = { app: 'api' }, spec = {}) => ({
  kind: 'Service',
  metadata: meta('api'),
  spec: { selector, ...spec },
});
const job = (name, secs, outcome, { cron = true, ...status } = {}) => ({
  kind: 'Job',
  metadata: meta(name, cron ? ownedBy('CronJob', 'backup') : {}),
  spec: {},
  status: {
    startTime: ago(secs),
    ...(outcome ? { conditions: [condition(outcome, 'True', secs - 60)] } : { active: 1 }),
    ...(outcome === 'Complete' && { completionTime: ago(secs - 60) }),
    ...status,
  },
});
const claim = (name, more = {}, phase = 'Pending') => ({
  kind: 'PersistentVolumeClaim',
  metadata: meta(name, more),
  spec: { storageClassName: 'disk' },
  status: { phase },
});
const storage = (volumeBindingMode) => [{ metadata: { name: 'disk' }, provisioner: 'csi', volumeBindingMode }];
const node = (conditions, age = DAY) => ({
  metadata: { name: 'n1', creationTimestamp: ago(age) },
  spec: {},
  status: { conditions },
});
const restarted = (secs, last, more) =>
  podStatus({ state: running(secs), lastState: last, restartCount: 4, ready: true, ...more });
const oom = (secsAgo) => ended(137, { reason: 'OOMKilled', secsAgo, ranSecs: DAY });
const LIVENESS = warning('Unhealthy', 'Liveness probe failed: timeout');
const DEADLINE = { conditions: [condition('Progressing', 'False', 60, { reason: 'ProgressDeadlineExceeded' })] };
const ROLLING = { updateStrategy: { type: 'RollingUpdate' } };

/** The objects, and each finding as `severity rule+effects`, with what its text must hold. */
const CASES = {
  'a loop caught between two back-offs': () => [{ pods: [pod(restarted(1, ended(1)))] }, 'warn crash-loop'],
  'crashes at start, then a steady run': () => [{ pods: [pod(restarted(200, ended(1, { secsAgo: 210 })))] }],
  'a restart now and then': () => [{ pods: [pod(restarted(5, ended(1, { ranSecs: DAY })))] }],
  'a liveness probe that kills': () => [
    { pods: [pod(crashing(ended(137)))], warnings: [LIVENESS] },
    'crit crash-loop',
    'liveness probe',
  ],
  'a probe that fails because of a crash': () => [
    { pods: [pod(crashing())], warnings: [LIVENESS] },
    'crit crash-loop',
    'code 1',
  ],
  "a sidecar's probe, beside a container that ends by itself": () => [
    {
      pods: [pod(crashing(ended(0)))],
      warnings: [{ ...LIVENESS, involvedObject: { ...LIVENESS.involvedObject, fieldPath: 'spec.containers{proxy}' } }],
    },
    'crit crash-loop',
    'exits with code 0',
  ],
  'a command that is not in the image': () => [
    { pods: [pod(crashing({ terminated: { exitCode: 128, reason: 'StartError', message: 'exec: no such file' } }))] },
    'crit cannot-start',
    'exec: no such file',
  ],
  'a missing tag of an image with a long name': () => {
    const image = `registry.example.com/${'platform/'.repeat(12)}api:1`;
    const answer = `failed to pull and unpack image "${image}": failed to resolve reference "${image}": ${image}: not found`;
    return [
      { pods: [pod(podStatus({ state: waiting('ErrImagePull', answer) }, 'Pending'))] },
      'crit image-pull',
      'no such image or tag',
    ];
  },
  'a new pod whose volume is being made': () => {
    const message = 'pod has unbound immediate PersistentVolumeClaims';
    const status = { phase: 'Pending', conditions: [condition('PodScheduled', 'False', 5, { message })] };
    return [{ pods: [pod(status, API, { nodeName: undefined })], services: [service()] }];
  },
  'one fault seen in three states': () => [
    { pods: [pod(crashing()), pod(podStatus({ state: running(100) }), { ...API, name: 'api-2' }), pod(podStatus())] },
    'warn crash-loop+not-ready',
    '1 of 3 pods',
  ],
  'a crashing init container': () => [
    { pods: [withInit({ state: waiting('CrashLoopBackOff'), lastState: ended(2) })] },
    'crit crash-loop',
  ],
  'an init container that never ends': () => [
    { pods: [withInit({ state: running(900) })] },
    'crit cannot-start',
    'has not finished',
  ],
  'an init container that succeeded at last': () => [
    {
      pods: [
        {
          ...pod({ ...podStatus(), initContainerStatuses: [{ name: 'init', restartCount: 5, state: ended(0) }] }, API, {
            initContainers: [{ name: 'init' }],
          }),
        },
      ],
    },
  ],
  'a recent OOM kill': () => [{ pods: [pod(restarted(600, oom(600)))] }, 'warn oom-kill', 'running again'],
  "last week's OOM kill": () => [{ pods: [pod(restarted(7 * DAY, oom(7 * DAY)))] }],
  'a pod that is being created': () => [{ pods: [creating(20)], warnings: [warning('FailedMount', 'timed out')] }],
  'a volume that will not mount': () => [
    { pods: [creating(200)], warnings: [warning('FailedMount', 'timed out')] },
    'crit cannot-start',
    'timed out',
  ],
  "a warning about a pod's namesake": () => [
    { pods: [creating(200)], warnings: [warning('FailedMount', 'timed out', { uid: 'earlier' })] },
  ],
  'a pod that its startup probe still waits for': () => [
    {
      pods: [
        pod(podStatus({ state: running(200) }), API, {
          containers: [{ name: 'app', startupProbe: { failureThreshold: 30 } }],
        }),
      ],
    },
  ],
  'a pod held by a queue': () => [{ pods: [unscheduled('gated', 'SchedulingGated')] }],
  'a pod that is stopping': () => [{ pods: [pod(crashing(), { ...API, deletionTimestamp: ago(5) })] }],
  'a pod that will not stop': () => [
    { pods: [pod(podStatus(), { ...API, deletionTimestamp: ago(900) })] },
    'warn stuck-terminating',
  ],
  'a failed pod of its own': () => [
    { pods: [pod(podStatus({ state: ended(2) }, 'Failed'), {})] },
    'warn pod-failed',
    'Pod shop/api-1 failed',
  ],
  'an old eviction': () => [{ pods: [evicted(DAY)] }],
  'a node that evicts and repels': () => [
    {
      nodes: [node([condition('Ready', 'True', DAY), condition('DiskPressure', 'True', 90)])],
      pods: [evicted(60), unscheduled('1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }.')],
    },
    'crit node-condition+pending+pod-failed',
  ],
  'a node that is down': () => [
    {
      nodes: [node([condition('Ready', 'Unknown', 90)])],
      pods: [pod(crashing())],
      workloads: [workload('Deployment', DEADLINE)],
      services: [service()],
    },
    'crit node-not-ready+rollout-stuck+no-endpoints',
    'It has pods of Deployment shop/api',
  ],
  'a node that is joining': () => [
    { nodes: [node([condition('Ready', 'False', 9, { message: 'container runtime network not ready' })], 9)] },
  ],
  "an add-on's good condition": () => [
    { nodes: [node([condition('Ready', 'True', 9), condition('EtcdIsVoter', 'True', 9)])] },
  ],
  'a paused rollout': () => [{ workloads: [workload('Deployment', DEADLINE, { paused: true })] }],
  'a rollout under way': () => [
    {
      workloads: [workload('StatefulSet', { updatedReplicas: 1, readyReplicas: 2 }, ROLLING)],
      pods: [pod(podStatus({ state: running(3) }), ownedBy('StatefulSet', 'api'))],
    },
  ],
  'a rollout that a pod holds up': () => [
    {
      workloads: [workload('StatefulSet', { updatedReplicas: 1, readyReplicas: 2 }, ROLLING)],
      pods: [pod(crashing(), ownedBy('StatefulSet', 'api'))],
    },
    'crit crash-loop+rollout-stuck',
  ],
  'a DaemonSet whose pods are refused': () => [
    {
      workloads: [workload('DaemonSet', { desiredNumberScheduled: 2, numberReady: 0 }, { replicas: undefined })],
      warnings: [warning('FailedCreate', 'violates PodSecurity', { kind: 'DaemonSet', name: 'api' })],
      services: [service()],
    },
    'crit rollout-stuck+no-endpoints',
    'PodSecurity',
  ],
  'a CronJob that keeps failing': () => [
    { jobs: [job('b-1', 9 * DAY, 'Failed'), job('b-2', 2 * DAY, 'Failed')] },
    'warn job-failed',
    'run b-2',
  ],
  'a CronJob that has recovered': () => [
    {
      jobs: [job('b-1', 900, 'Failed'), job('b-2', 300, 'Complete')],
      pods: [pod(podStatus({ state: oom(800) }, 'Failed'), ownedBy('Job', 'b-1'))],
    },
  ],
  'a Job that ran out of memory': () => [
    { jobs: [job('b-1', 900, 'Failed')], pods: [pod(podStatus({ state: oom(800) }, 'Failed'), ownedBy('Job', 'b-1'))] },
    'crit oom-kill+job-failed',
    'CronJob shop/backup',
  ],
  "last week's failed Job": () => [{ jobs: [job('once', 7 * DAY, 'Failed', { cron: false })] }],
  'a run far longer than the others': () => [
    { jobs: [job('b-1', DAY, 'Complete'), job('b-2', 7200)] },
    'warn job-stuck',
    '60 s at most',
  ],
  'a long Job with nothing to compare': () => [{ jobs: [job('once', 7200, undefined, { cron: false })] }],
  'a Job that only retries': () => [
    { jobs: [job('once', 300, undefined, { cron: false, failed: 4 })] },
    'warn job-stuck',
    '4 pods',
  ],
  'a claim that waits for its first pod': () => [
    { claims: [claim('data')], storageClasses: storage('WaitForFirstConsumer') },
  ],
  'a claim being provisioned': () => [
    { claims: [claim('data', { creationTimestamp: ago(5) })], storageClasses: storage('Immediate') },
  ],
  'a claim whose class may not be read': () => [{ claims: [claim('data')], storageClasses: undefined }],
  'a lost claim': () => [{ claims: [claim('data', {}, 'Lost')] }, 'crit claim-unbound'],
  "a workload's claims": () => [
    {
      claims: [claim('d-0'), claim('d-1')],
      storageClasses: storage('Immediate'),
      pods: ['d-0', 'd-1'].map((claimName) =>
        unscheduled('pod has unbound immediate PersistentVolumeClaims.', 'Unschedulable', {
          volumes: [{ persistentVolumeClaim: { claimName } }],
        }),
      ),
    },
    'crit claim-unbound+pending',
    'claims d-0, d-1: csi has provided no volume',
  ],
  'a selector that is one label off': () => [
    { pods: [pod(podStatus())], services: [service({ app: 'api', tier: 'web' })] },
    'warn no-endpoints',
    'has no label tier',
  ],
  'a selector that matches in another namespace': () => [
    { pods: [pod(podStatus(), { ...API, namespace: 'other' })], services: [service()] },
    'warn no-endpoints',
  ],
  'a port name that no pod has': () => [
    { pods: [pod(podStatus())], services: [service(undefined, { ports: [{ targetPort: 'web' }] })] },
    'crit no-endpoints',
    'named web',
  ],
  'services that select nothing on purpose': () => [
    { services: [service({}), service(undefined, { type: 'ExternalName' })] },
  ],
};

describe('faults in a cluster', () => {
  const none = {
    pods: [],
    workloads: [],
    replicaSets: [],
    jobs: [],
    claims: [],
    storageClasses: [],
    services: [],
    nodes: [],
    warnings: [],
  };
  let host;
  before(() => (host = createHost(scratchEngine(undefined, [{ plugin: 'kubernetes', hooks: { findingRules } }]))));

  for (const [name, make] of Object.entries(CASES)) {
    it(name, async () => {
      const now = Date.now();
      const [objects, expected, says = ''] = make();
      const faults = findFaults({ ...none, ...objects }, now, 3600);
      const findings = await host.judge({ kubernetes: { context: 'prod', faults } }, { host: 'prod', sinceSecs: 3600 });
      const told = findings.map((finding) => {
        const rules = [finding, ...finding.effects].map(({ rule_id }) => rule_id.replace('kubernetes.', ''));
        return `${finding.severity} ${rules.join('+')}`;
      });
      expect(told).to.deep.equal(expected ? [expected] : []);
      expect(JSON.stringify(findings))
        .to.include(says)
        .and.not.match(/undefined|NaN/);
    });
  }
});
