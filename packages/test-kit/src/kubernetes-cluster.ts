import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, fetch } from 'undici';
import { freePort, startServer } from './real-server.ts';
import { scratchHome, type ScratchHome } from './scratch-home.ts';
import { waitFor } from './wait-for.ts';

export const CLUSTER_PROGRAMS = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kubectl',
  'openssl',
];

/** Nothing that watches over nodes, which have no kubelet here, or that needs a cloud. */
const CONTROLLERS = 'deployment,replicaset,statefulset,job,resourcequota,persistentvolume-binder';
/** Each user's token is its name. `dev` and `nobody` have no rights until a test grants some. */
const USERS = ['admin,admin,1,system:masters', 'aic,aic,2,system:masters', 'dev,dev,3', 'nobody,nobody,4'];
const AUDIT_POLICY = { apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules: [{ level: 'Metadata', users: ['aic'] }] };
const START_TIMEOUT_MS = 120_000;

export interface Cluster {
  url: string;
  tls: { key: string; cert: string };
  /** Calls the API as `admin`. A PATCH is a merge patch. */
  api<Result = unknown>(method: string, path: string, body?: object): Promise<Result>;
  /** A kubeconfig whose current context is `prod`. There is also `dev`, for that user in namespace `shop`. */
  kubeconfig(token?: string): string;
  /** What the user `aic` has asked for, by the server's own audit log. */
  requests(): { verb: string; requestURI: string }[];
  /** The real controllers and scheduler. */
  startControllers(): void;
  stop(): Promise<void>;
}

/** A real etcd and kube-apiserver on loopback. There is no kubelet, so a test writes the status of its pods. */
export async function startCluster(): Promise<Cluster> {
  const scratch = scratchHome();
  const [key, cert, auditLog] = ['key.pem', 'cert.pem', 'audit.log'].map((name) => join(scratch.cwd, name)) as [
    string,
    string,
    string,
  ];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const tls = { key: readFileSync(key, 'utf8'), cert: readFileSync(cert, 'utf8') };

  const peer = `http://127.0.0.1:${await freePort()}`;
  const etcd = await startServer({
    cwd: scratch.cwd,
    readyPath: '/health',
    argv: (address) => [
      'etcd',
      ...flags({ 'listen-client-urls': `http://${address}`, 'advertise-client-urls': `http://${address}` }),
      ...flags({ 'listen-peer-urls': peer, 'initial-advertise-peer-urls': peer, 'initial-cluster': `default=${peer}` }),
      '--unsafe-no-fsync',
    ],
  });
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const stops = [
    launch(scratch, 'kube-apiserver', {
      'etcd-servers': etcd.url,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': String(port),
      'endpoint-reconciler-type': 'none',
      'tls-cert-file': cert,
      'tls-private-key-file': key,
      'token-auth-file': scratch.write('tokens.csv', USERS.join('\n')),
      'authorization-mode': 'RBAC',
      'service-account-issuer': url,
      'service-account-key-file': cert,
      'service-account-signing-key-file': key,
      'service-cluster-ip-range': '10.96.0.0/16',
      'kubelet-preferred-address-types': 'InternalIP',
      'disable-admission-plugins': 'ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection',
      'audit-policy-file': scratch.write('audit.json', JSON.stringify(AUDIT_POLICY)),
      'audit-log-path': auditLog,
    }),
  ];

  const dispatcher = new Agent({ connect: { ca: tls.cert } });
  const cluster: Cluster = {
    url,
    tls,
    async api<Result>(method: string, path: string, body?: object) {
      const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
      const headers = { authorization: 'Bearer admin', 'content-type': type };
      const response = await fetch(url + path, { method, headers, body: JSON.stringify(body), dispatcher });
      const text = await response.text();
      if (!response.ok) throw new Error(`${method} ${path}: ${text}`);
      return (text.startsWith('{') ? JSON.parse(text) : text) as Result;
    },
    kubeconfig: (token = 'aic') => kubeconfigFor(url, { token, ca: tls.cert }),
    requests: () =>
      readFileSync(auditLog, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line) as { verb: string; requestURI: string }),
    startControllers() {
      const kubeconfig = scratch.write('admin.json', cluster.kubeconfig('admin'));
      const common = { kubeconfig, 'secure-port': '0', 'leader-elect': 'false' };
      stops.push(launch(scratch, 'kube-controller-manager', { ...common, controllers: CONTROLLERS }));
      stops.push(launch(scratch, 'kube-scheduler', common));
    },
    async stop() {
      await Promise.all([...stops.map((stop) => stop()), etcd.stop(), dispatcher.destroy()]);
    },
  };
  const isReady = (): Promise<unknown> =>
    Promise.all(['/readyz', '/api/v1/namespaces/default'].map((path) => cluster.api('GET', path))).catch(() =>
      sleep(200),
    );
  await waitFor('kube-apiserver to start', isReady, START_TIMEOUT_MS).catch(async (error: unknown) => {
    await cluster.stop();
    throw error;
  });
  return cluster;
}

export function kubeconfigFor(server: string, { token = 'aic', ca = '' } = {}): string {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'prod',
    clusters: [{ name: 'test', cluster: { server, 'certificate-authority-data': btoa(ca) } }],
    users: [
      { name: 'me', user: { token } },
      { name: 'dev', user: { token: 'dev' } },
    ],
    contexts: [
      { name: 'prod', context: { cluster: 'test', user: 'me' } },
      { name: 'dev', context: { cluster: 'test', user: 'dev', namespace: 'shop' } },
    ],
  });
}

/** Returns what stops it. It ends with the test process at the latest. */
function launch({ env, cwd }: ScratchHome, program: string, options: Record<string, string>): () => Promise<unknown> {
  const child = spawn(program, flags(options), { env, cwd, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const kill = (): void => void child.kill('SIGKILL');
  process.once('exit', kill);
  return () => {
    process.off('exit', kill);
    kill();
    return exited;
  };
}

function flags(options: Record<string, string>): string[] {
  return Object.entries(options).map(([name, value]) => `--${name}=${value}`);
}
