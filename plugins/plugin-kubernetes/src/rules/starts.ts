import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { because } from '../wording.ts';
import { clusterRule, WORKLOAD_EFFECTS } from './cluster-rule.ts';
import { examplePods, podFinding, podsWith } from './pod-finding.ts';

/** The first that matches the runtime's message. A registry may answer alike for what is private and what is not there. */
const PULL_CAUSES: [RegExp, string][] = [
  [/toomanyrequests|429 Too Many|rate limit/i, "the registry's rate limit is reached"],
  [/x509|tls: /i, "the node does not trust the registry's certificate"],
  [/no such host|i\/o timeout|connection refused|deadline exceeded/i, 'the node cannot reach the registry'],
  [/no match for platform|no matching manifest/i, "it is not built for the node's platform"],
  [/does not exist or may require/i, 'the repository does not exist, or needs a pull secret'],
  [/unauthorized|denied|forbidden|no basic auth/i, "the registry refuses the node's credentials"],
  [/not found|manifest unknown/i, 'the registry has no such image or tag'],
  [/invalid reference format|InvalidImageName/i, 'its name is not valid'],
];
/** An autoscaler takes about this long to add a node. */
const SCALE_UP_SECS = 120;

const PULLING = { type: 'image-pull', image: 'shop/api:1.4' } as const;
const WAITING = { type: 'pending', waited_secs: 600, claims: [] as string[], requests: 'cpu 64' } as const;

export const imagePull = clusterRule({
  id: 'image-pull',
  topics: ['build'],
  explains: WORKLOAD_EFFECTS,
  faults: ({ pods }) => podsWith(pods, 'image-pull'),
  tell(fault, kubectl) {
    const answer = fault.detail.replaceAll(fault.image, '');
    const [, cause = ''] = PULL_CAUSES.find(([pattern]) => pattern.test(answer)) ?? [];
    return podFinding(fault, kubectl, `cannot pull image ${fault.image}${because(cause)}`, [fault.detail]);
  },
  fires: [
    {
      name: 'a wrong tag',
      says: 'cannot pull image shop/api:1.4: the registry has no such image or tag.',
      faults: examplePods(PULLING, 'failed to resolve reference "docker.io/shop/api:1.4": not found'),
    },
    { name: 'no pull secret', says: 'refuses', faults: examplePods(PULLING, 'unexpected status: 401 Unauthorized') },
    {
      name: 'a name that reads like a cause',
      says: 'cannot pull image shop/denied:1.',
      faults: examplePods({ ...PULLING, image: 'shop/denied:1' }, 'Back-off pulling image "shop/denied:1"'),
    },
  ],
  quiet: [{ name: 'a pod with no node', faults: examplePods(WAITING) }],
});

export const cannotStart = clusterRule({
  id: 'cannot-start',
  topics: ['service', 'build'],
  explains: WORKLOAD_EFFECTS,
  faults: ({ pods }) => podsWith(pods, 'cannot-start'),
  tell: (fault, kubectl) => podFinding(fault, kubectl, `cannot start its containers${because(fault.detail)}`),
  fires: [
    {
      name: 'a missing ConfigMap',
      says: 'cannot start its containers: configmap "api" not found.',
      faults: examplePods({ type: 'cannot-start' }, 'configmap "api" not found'),
    },
  ],
  quiet: [{ name: 'an image that is not there', faults: examplePods(PULLING) }],
});

export const pending = clusterRule({
  id: 'pending',
  topics: ['hang', 'build'],
  explains: WORKLOAD_EFFECTS,
  faults: ({ pods }) => podsWith(pods, 'pending'),
  tell(fault, kubectl) {
    const { owner, detail, waited_secs, claims, requests } = fault;
    const evidence = detail.includes('Insufficient') ? [`It requests ${requests}.`] : [];
    const says = `cannot be scheduled, and has been Pending for ${duration(waited_secs)}${because(detail)}`;
    const taints = [...detail.matchAll(/node\.kubernetes\.io\/([\w-]+)/g)].map(([, taint = '']) => `taint:${taint}`);
    const volumes = /claim|volume/i.test(detail) ? claims.map((claim) => `claim:${owner.namespace}/${claim}`) : [];
    return {
      ...podFinding(fault, kubectl, says, requests === '' ? [] : evidence),
      ...(waited_secs < SCALE_UP_SECS && { severity: 'warn' }),
      links: [...taints, ...volumes],
    };
  },
  fires: [
    {
      name: 'no room',
      says: 'Pending for 10 min: 0/3 nodes are available: 3 Insufficient cpu.',
      faults: examplePods(WAITING, '0/3 nodes are available: 3 Insufficient cpu.'),
    },
  ],
  quiet: [{ name: 'a pod that has its node', faults: examplePods(PULLING) }],
});
