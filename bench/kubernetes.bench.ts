/**
 * `aic kubernetes` on a real kube-apiserver that holds 5,000 pods of 250 Deployments, each with a Service, and one in
 * 25 in a crash loop. The peer is kubectl printing the same pods as JSON. Times are whole commands', the server's work
 * included. Then `aic diagnose` is timed with a cluster that never answers, against the same with no cluster.
 */
import { httpServer } from '@aic/test-kit/http-server';
import { kubeconfigFor, startCluster, type Cluster } from '@aic/test-kit/kubernetes-cluster';
import { crashing, nodeStatus, podStatus } from '@aic/test-kit/kubernetes-objects';
import { binPath, runAic, runProgram } from '@aic/test-kit/run-program';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import type { Finding } from '@aic/plugin-sdk';
import type { Figure } from './figure.ts';
import { median } from './timing.ts';

const [WORKLOADS, REPLICAS, NAMESPACES, BROKEN_EVERY] = [250, 20, 10, 25];
const ROUNDS = 3;
const AIC: [string, string] = [process.execPath, binPath('aic')];

export async function measure(): Promise<Figure[]> {
  const cluster = await startCluster();
  const kubelet = await httpServer((_, response) => response.end('panic: no database\n'), cluster.tls);
  const silent = await httpServer(() => undefined, cluster.tls);
  try {
    await fill(cluster, kubelet.port);
    const scratch = scratchHome();
    const using = (name: string, text: string): Record<string, string> => ({ KUBECONFIG: scratch.write(name, text) });
    const full = using('full', cluster.kubeconfig());
    await runAic(scratch, ['plugins', 'install', 'kubernetes']);
    const { stdout, stderr } = await runAic(scratch, ['kubernetes', '--json'], { env: full });
    const { findings } = JSON.parse(stdout || '{}') as { findings?: Finding[] };
    if (findings?.length !== WORKLOADS / BROKEN_EVERY) throw new Error(`Each fault was not found once. ${stderr}`);

    const { aic, kubectl, unreachable, none } = await timeInTurns(scratch, {
      aic: [[...AIC, 'kubernetes'], full],
      kubectl: [['kubectl', 'get', 'pods', '-A', '-o', 'json'], full],
      unreachable: [[...AIC, 'diagnose'], using('silent', kubeconfigFor(silent.url, { ca: cluster.tls.cert }))],
      none: [[...AIC, 'diagnose'], using('none', '')],
    });
    const both = (first: number, second: number): string => `${first.toFixed(1)} s and ${second.toFixed(1)} s`;
    return [
      {
        name: 'aic kubernetes, 5,000 pods',
        value: aic / kubectl,
        unit: '× kubectl get pods -A -o json',
        atMost: 1.5,
        detail: both(aic, kubectl),
      },
      {
        name: 'diagnose, cluster unreachable',
        value: unreachable / none,
        unit: '× with no cluster',
        atMost: 2.5,
        detail: both(unreachable, none),
      },
    ];
  } finally {
    kubelet.close();
    silent.close();
    await cluster.stop();
  }
}

/** Median seconds. `timeCommands` would block this process, which has the kubelet to play. */
async function timeInTurns<Name extends string>(
  scratch: ScratchHome,
  commands: Record<Name, [[string, ...string[]], Record<string, string>]>,
): Promise<Record<Name, number>> {
  const entries = (Object.keys(commands) as Name[]).map((name) => ({ name, times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, times } of entries) {
      const [argv, env] = commands[name];
      const started = performance.now();
      const { code, stderr } = await runProgram(scratch, argv, { env });
      if (code !== 0) throw new Error(`${name}: ${stderr}`);
      times.push((performance.now() - started) / 1000);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

async function fill(cluster: Cluster, kubeletPort: number): Promise<void> {
  await cluster.api('POST', '/api/v1/nodes', { metadata: { name: 'n1' }, status: nodeStatus(kubeletPort) });
  for (let number = 0; number < WORKLOADS; number++) {
    const namespace = `team-${number % NAMESPACES}`;
    if (number < NAMESPACES) await cluster.api('POST', '/api/v1/namespaces', { metadata: { name: namespace } });
    await addWorkload(cluster, namespace, `app-${number}`, number % BROKEN_EVERY === 0);
  }
}

async function addWorkload(cluster: Cluster, namespace: string, name: string, isBroken: boolean): Promise<void> {
  const [core, apps] = [`/api/v1/namespaces/${namespace}`, `/apis/apps/v1/namespaces/${namespace}`];
  const labels = { app: name };
  const env = Array.from({ length: 10 }, (_, index) => ({ name: `SETTING_${index}`, value: `value-${index}` }));
  const resources = { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '256Mi' } };
  const readinessProbe = { httpGet: { path: '/ready', port: 8080 } };
  const spec = { nodeName: 'n1', containers: [{ name: 'app', image: 'app:1', env, resources, readinessProbe }] };
  await cluster.api('POST', `${apps}/deployments`, {
    metadata: { name },
    spec: { replicas: REPLICAS, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  });
  await cluster.api('POST', `${core}/services`, {
    metadata: { name },
    spec: { selector: labels, ports: [{ port: 80 }] },
  });

  const metadata = {
    labels: { ...labels, 'pod-template-hash': '7d4b9' },
    ownerReferences: [
      { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: `${name}-7d4b9`, uid: name, controller: true },
    ],
  };
  const addPod = async (pod: string): Promise<void> => {
    await cluster.api('POST', `${core}/pods`, { metadata: { ...metadata, name: pod }, spec });
    await cluster.api('PATCH', `${core}/pods/${pod}/status`, { status: isBroken ? crashing() : podStatus() });
  };
  await Promise.all(Array.from({ length: REPLICAS }, (_, index) => addPod(`${name}-7d4b9-${index}`)));
}
