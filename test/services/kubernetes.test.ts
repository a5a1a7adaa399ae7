import { expect } from 'chai';
import { createHost } from '@aic/engine/host/create-host';
import { ToolPipeline } from '@aic/engine/tools/tool-pipeline';
import { chatLines } from '@aic/test-kit/drive-chat';
import { httpServer } from '@aic/test-kit/http-server';
import { CLUSTER_PROGRAMS, kubeconfigFor, startCluster } from '@aic/test-kit/kubernetes-cluster';
import { ago, crashing, ended, nodeStatus, podStatus, running, waiting } from '@aic/test-kit/kubernetes-objects';
import { needsPrograms } from '@aic/test-kit/needs';
import { runAic } from '@aic/test-kit/run-program';
import { auditedEvents } from '@aic/test-kit/scratch-chat';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { findingRules } from '../../plugins/plugin-kubernetes/src/hooks/finding-rules.ts';
import { tools } from '../../plugins/plugin-kubernetes/src/hooks/tools.ts';
import { stagingIn } from './kubernetes-staging.ts';

const KEY_BODY = 'MIIEowIBAAKCAQEAx9Qe7Zt3Lk2Jw8Hn5Vb1Mc4Xd6Rf0Sg7Th9Ui2Oj3Pk4Ql5Rm6S';
const CRASH_LOG = [
  'starting \x1b]0;title\x07api',
  'FATAL: cannot reach postgres://shop:hunter2secret@db/shop',
  '-----BEGIN RSA PRIVATE KEY-----',
  ...Array(8).fill(KEY_BODY),
  '-----END RSA PRIVATE KEY-----',
].join('\n');
const SLOW_PROBE = { tcpSocket: { port: 80 }, initialDelaySeconds: 3600 };

/** Each finding of namespace `shop`, with the rules of its effects. */
const SHOP = [
  'crash-loop shop/deployment/api: no-endpoints',
  'oom-kill shop/deployment/cache: ',
  'image-pull shop/deployment/web: rollout-stuck',
  'cannot-start shop/deployment/mailer: ',
  'pending shop/deployment/trainer: ',
  'not-ready shop/deployment/search: no-endpoints',
  'claim-unbound shop/persistentvolumeclaim/data-db-0: pending',
  'job-failed shop/job/migrate: ',
  'no-endpoints shop/service/typo: ',
];

const summaryOf = (findings) =>
  findings
    .filter(({ probe_id }) => probe_id === 'kubernetes')
    .map(({ rule_id, subject, effects }) => `${rule_id} ${subject}: ${effects.map((each) => each.rule_id).join()}`)
    .map((line) => line.replaceAll('kubernetes.', ''));

describe('plugin-kubernetes on a real API server', () => {
  let cluster, kubelet, scratch;
  const aic = (...args) => runAic(scratch, args);
  const inspect = async (...args) => {
    const { stdout, stderr, code } = await aic('kubernetes', '--json', ...args);
    expect(code, stderr).to.equal(0);
    return JSON.parse(stdout);
  };
  const diagnose = async (...args) => JSON.parse((await aic('diagnose', '--json', ...args)).stdout).diagnosis;

  before(async function () {
    needsPrograms(this, ...CLUSTER_PROGRAMS);
    cluster = await startCluster();
    cluster.startControllers();
    kubelet = await httpServer(
      ({ url }, response) => response.end(url.includes('/api-') ? CRASH_LOG : 'column "tax" already exists\n'),
      cluster.tls,
    );
    await cluster.api('POST', '/api/v1/nodes', { metadata: { name: 'n1' }, status: nodeStatus(kubelet.port) });
    await Promise.all([stageHealthy(), stageShop(), stageQuota()]);
    scratch = scratchHome({ KUBECONFIG: 'kubeconfig' });
    expect((await aic('plugins', 'install', 'kubernetes')).code).to.equal(0);
  });

  beforeEach(() => {
    scratch.write('kubeconfig', cluster.kubeconfig());
    scratch.writeConfig('[kubernetes]\nconnect_timeout_secs = 30');
  });

  after(async () => {
    kubelet?.close();
    await cluster?.stop();
  });

  async function stageHealthy() {
    const well = await stagingIn(cluster, 'well');
    await well.create('/apis/storage.k8s.io/v1/storageclasses', 'lazy', {
      provisioner: 'example.com/disk',
      volumeBindingMode: 'WaitForFirstConsumer',
    });
    await Promise.all([
      well.deploy('api', podStatus(), { replicas: 2 }),
      well.deploy('starting', podStatus({ state: running(1) }), { pod: { readinessProbe: SLOW_PROBE } }),
      well.deploy('parked', undefined, { replicas: 0 }),
      well.runJob('done', podStatus({ state: ended(0, { reason: 'Completed' }) }, 'Succeeded'), 'Complete'),
      well.claim('spare', 'lazy'),
      ...['api', 'starting', 'parked'].map((name) => well.expose(name)),
    ]);
  }

  async function stageShop() {
    const shop = await stagingIn(cluster, 'shop');
    const limits = { resources: { limits: { memory: '64Mi' } } };
    const pull = 'Back-off pulling image "app:1"';
    const [, , [web], , , [search]] = await Promise.all([
      shop.deploy('api', crashing(), { replicas: 3, pod: { env: [{ name: 'PIN', value: 'plain-env-value' }] } }),
      shop.deploy('cache', crashing(ended(137, { reason: 'OOMKilled' })), { pod: limits }),
      shop.deploy('web', podStatus({ state: waiting('ImagePullBackOff', pull) }, 'Pending'), { deadlineSecs: 1 }),
      shop.deploy(
        'mailer',
        podStatus({ state: waiting('CreateContainerConfigError', 'secret "smtp" not found') }, 'Pending'),
      ),
      shop.deploy('trainer', undefined, { replicas: 2, pod: { resources: { requests: { cpu: '64' } } } }),
      shop.deploy('search', podStatus({ state: running(900) })),
      shop.statefulSet('db', 'missing'),
      shop.runJob('migrate', podStatus({ state: ended(3) }, 'Failed'), 'Failed'),
      shop.create('/api/v1/namespaces/shop/secrets', 'db', { stringData: { password: 'never-read' } }),
      ...[['api'], ['search'], ['typo', { app: 'serach' }]].map((args) => shop.expose(...args)),
    ]);
    await shop.warn(web, 'Failed', 'Failed to pull image "app:1": failed to resolve reference: not found');
    await shop.warn(search, 'Unhealthy', 'Readiness probe failed: HTTP probe failed with statuscode: 503');
    await shop.condition('/apis/apps/v1', 'deployments/web', ({ reason }) => reason === 'ProgressDeadlineExceeded');
    await shop.grant('dev', ['pods', 'services']);
  }

  async function stageQuota() {
    const full = await stagingIn(cluster, 'secrets');
    const path = '/api/v1/namespaces/secrets/resourcequotas';
    await full.create(path, 'none', { spec: { hard: { pods: '0' } } });
    await waitFor('the quota', async () => (await cluster.api('GET', `${path}/none`)).status.used, 120_000);
    await full.deploy('vault', undefined, { created: 0 });
    await full.condition('/apis/apps/v1', 'deployments/vault', ({ type }) => type === 'ReplicaFailure');
  }

  it('finds nothing where workloads are well, starting, finished or scaled away', async () => {
    const { stdout, code } = await aic('kubernetes', '-n', 'well', '--fail-on', 'warn');
    expect(stdout).to.equal(
      'Context prod, namespace well: 4 pods, 3 workloads, 1 job, 3 services, 1 claim, 1 node.\n\nNo findings.\n',
    );
    expect(code).to.equal(0);
  });

  it('tells each fault once, under its workload, with its cause', async () => {
    const { findings, context, missed } = await inspect('-n', 'shop');
    expect({ context, missed }).to.deep.equal({ context: 'prod', missed: [] });
    expect(summaryOf(findings)).to.have.members(SHOP);
    const textOf = (name) => JSON.stringify(findings.find(({ subject }) => subject.endsWith(`/${name}`)));
    expect(textOf('api')).to.include('3 of 3 pods').and.include('previous log: FATAL: cannot reach postgres');
    expect(textOf('api')).to.match(/"kubectl --context prod -n shop logs api-\S+ -c app --previous"/);
    expect(textOf('cache')).to.include('with a limit of 64Mi');
    expect(textOf('web')).to.include('no such image or tag');
    expect(textOf('trainer')).to.include('1 Insufficient cpu').and.not.include('preemption');
    expect(textOf('search')).to.include('statuscode: 503');
    expect(textOf('data-db-0')).to.include('StatefulSet shop/db').and.include('missing');
    expect(textOf('migrate')).to.include('exited with code 3').and.include('already exists');
    expect(kubelet.requests.find(({ url }) => url.includes('/api-')).url).to.include('previous=true');
  });

  it("gives the API server's reason for refusing a workload's pods", async () => {
    const { stdout, code } = await aic('kubernetes', '-n', 'secrets', '--fail-on', 'crit');
    expect(stdout).to.match(/CRIT {2}\[prod\] Deployment secrets\/vault cannot create its pods.*exceeded quota/);
    expect(code).to.equal(3);
  });

  it('adds its findings to aic diagnose, with the one that the symptom names first', async () => {
    const { auto_findings, evidence } = await waitFor(
      'a look within the deadline of diagnose',
      async () => {
        const diagnosis = await diagnose('search', 'pods');
        return diagnosis.probes.find(({ id }) => id === 'kubernetes').status !== 'timeout' && diagnosis;
      },
      120_000,
    );
    expect(summaryOf(auto_findings))
      .to.include.members(SHOP)
      .and.have.length(SHOP.length + 1);
    expect(auto_findings[0].subject).to.equal('shop/deployment/search');
    expect(evidence).to.include('Context prod, all namespaces');
  });

  it('only reads, never asks for a Secret, and passes on no secret, environment or escape', async () => {
    const all = (await aic('kubernetes', '-A')).stdout;
    expect(all).to.include('FATAL');
    for (const text of ['hunter2secret', KEY_BODY, 'plain-env-value', 'never-read', '\x1b']) {
      expect(all).not.to.include(text);
    }
    const requests = cluster.requests();
    expect([...new Set(requests.map(({ verb }) => verb))]).to.have.members(['get', 'list']);
    expect(requests.filter(({ objectRef }) => /secrets|configmaps/.test(objectRef?.resource))).to.be.empty;
    const runs = auditedEvents(scratch).filter(({ data }) => data.argv?.[0] === 'kubectl');
    expect([...new Set(runs.map(({ kind, data }) => `${kind} ${data.unconfined}`))]).to.eql(['probe_command false']);
  });

  it('reads no log when told not to', async () => {
    const before = kubelet.requests.length;
    expect(summaryOf((await inspect('-n', 'shop', '--no-logs')).findings)).to.have.members(SHOP);
    expect(kubelet.requests).to.have.length(before);
  });

  it("takes a context and its namespace, and says what that user's role hides", async () => {
    const { context, namespace, missed, findings } = await inspect('--context', 'dev');
    expect([context, namespace]).to.deep.equal(['dev', 'shop']);
    expect(missed.join()).to.match(/^no permission to list deployments, .*nodes, .*events$/);
    const crash = findings.find(({ rule_id }) => rule_id === 'kubernetes.crash-loop');
    expect(crash.message).to.include('[dev] Deployment shop/api');
    expect(crash.evidence.at(-1)).to.match(/could not be read.*forbidden/);
  });

  for (const [what, token, args, says] of [
    ['a user with no rights', 'nobody', [], /context prod: pods is forbidden/],
    ['an expired login', 'expired', [], /must be logged in[^]*Log in/],
    ['a misspelt namespace', 'aic', ['-n', 'shpo'], /has no namespace shpo/],
    ['a misspelt context', 'aic', ['--context', 'prd'], /has no context prd/],
  ]) {
    it(`could not look, with ${what}`, async () => {
      scratch.write('kubeconfig', cluster.kubeconfig(token));
      const { stdout, stderr, code } = await aic('kubernetes', ...args);
      expect(stderr).to.include('Could not look').and.match(says);
      expect([code, stdout]).to.deep.equal([1, '']);
    });
  }

  it('gives up on a server that does not answer after one request, and diagnoses the host', async () => {
    const silent = await httpServer(() => undefined, cluster.tls);
    scratch.write('kubeconfig', kubeconfigFor(silent.url, { ca: cluster.tls.cert }));
    scratch.writeConfig('');
    const { probes } = await diagnose().finally(silent.close);
    expect(probes.find(({ id }) => id === 'kubernetes')).to.include({ status: 'timeout' });
    expect(probes.find(({ id }) => id === 'memory')).to.include({ status: 'ok' });
    expect(silent.requests.filter(({ url }) => !url.startsWith('/version'))).to.be.empty;
  });

  it("keeps to the path of a server's URL, which chooses the cluster behind a gateway", async () => {
    const prefix = '/k8s/clusters/c-1';
    const gateway = await httpServer(async ({ url }, response) => {
      const answer = await cluster.api('GET', url.replace(prefix, '')).catch(() => ({}));
      response.setHeader('content-type', 'application/json').end(JSON.stringify(answer));
    }, cluster.tls);
    scratch.write('kubeconfig', kubeconfigFor(gateway.url + prefix, { ca: cluster.tls.cert }));
    const { findings } = await inspect('-n', 'shop', '--no-logs').finally(gateway.close);
    expect(summaryOf(findings)).to.have.members(SHOP);
    expect(JSON.stringify(findings)).to.include('statuscode: 503');
    expect(gateway.requests.filter(({ url }) => !url.startsWith(prefix))).to.be.empty;
  });

  it('runs a credential helper', async () => {
    const credential = {
      apiVersion: 'client.authentication.k8s.io/v1',
      kind: 'ExecCredential',
      status: { token: 'aic' },
    };
    const config = JSON.parse(cluster.kubeconfig());
    const command = scratch.write('login', `#!/bin/sh\necho '${JSON.stringify(credential)}'`, 0o755);
    config.users[0].user = { exec: { apiVersion: credential.apiVersion, command, interactiveMode: 'Never' } };
    scratch.write('kubeconfig', JSON.stringify(config));
    expect((await inspect('-n', 'well')).counts.pods).to.equal(4);
  });

  it("obeys the user's deny rules", async () => {
    scratch.writeConfig('[policy]\ndeny = ["kubectl --context prod*"]');
    const before = cluster.requests().length;
    expect(await aic('kubernetes')).to.include({ code: 1, stdout: '' });
    expect(cluster.requests()).to.have.length(before);
  });

  it('reports to doctor', async () => {
    const check = async () =>
      JSON.parse((await aic('doctor', '--json')).stdout).checks.find(({ id }) => id === 'kubernetes');
    // Doctor's own time limit may run out on a loaded machine.
    const reports = (status, words) => async () => {
      const found = await check();
      return found.status === status && found.detail.includes(words);
    };
    await waitFor('a pass', reports('pass', 'Context prod answers'), 80_000);
    scratch.write('kubeconfig', cluster.kubeconfig('nobody'));
    await waitFor('a warning', reports('warn', 'does not let you list pods'), 80_000);
  });

  it('answers in a chat, and to a model', async () => {
    const { stderr } = await chatLines(scratch, ['/k8s -n "shop" --no-logs', '/kubernetes --nope']);
    expect(stderr)
      .to.include('Context prod, namespace shop')
      .and.include('crash loop')
      .and.include('It takes --namespace');
    const engine = scratchEngine(scratch, [{ plugin: 'kubernetes', hooks: { tools, findingRules } }]);
    const pipeline = new ToolPipeline(engine, { host: createHost(engine) });
    const { text } = await pipeline.call('kubernetes_findings', { namespace: 'shop', since: '' });
    expect(text).to.include('Deployment shop/api is in a crash loop').and.not.include('hunter2secret');
  });

  it('follows a ReplicaSet to its Deployment where the pod has no hash label', async () => {
    const old = await stagingIn(cluster, 'old');
    const [{ metadata }] = await old.deploy('adopted', crashing());
    const ownerReferences = metadata.ownerReferences.map((owner) => ({ ...owner, controller: false }));
    const spec = { nodeName: 'n1', containers: [{ name: 'app', image: 'app:1' }] };
    await cluster.api('POST', '/api/v1/namespaces/old/pods', { metadata: { name: 'plain', ownerReferences }, spec });
    await cluster.api('PATCH', '/api/v1/namespaces/old/pods/plain/status', { status: crashing() });
    expect(summaryOf((await inspect('-n', 'old', '--no-logs')).findings)).to.eql([
      'crash-loop old/deployment/adopted: ',
    ]);
  });

  it('puts what a dead node takes down under that node', async () => {
    const edge = await stagingIn(cluster, 'edge');
    const dead = [
      {
        type: 'Ready',
        status: 'Unknown',
        message: 'Kubelet stopped posting node status.',
        lastTransitionTime: ago(600),
      },
    ];
    await edge.create('/api/v1/nodes', 'n2', { spec: { unschedulable: true }, status: nodeStatus(kubelet.port, dead) });
    try {
      await edge.deploy('proxy', podStatus({ state: running(900) }), { node: 'n2' });
      await edge.expose('proxy');
      expect(summaryOf((await inspect('-n', 'edge')).findings)).to.eql(['node-not-ready node/n2: no-endpoints']);
    } finally {
      await cluster.api('DELETE', '/api/v1/nodes/n2');
    }
  });
});
