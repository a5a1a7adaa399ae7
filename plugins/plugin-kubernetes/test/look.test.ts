import { createHost } from '@aic/engine/host/create-host';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';
import { readLogs } from '../src/cluster/read-logs.ts';
import { collect } from '../src/collect.ts';
import { inspect } from '../src/inspect.ts';
import { look } from '../src/look.ts';

const ok = (value) => ({ status: 'ok', exitCode: 0, stdout: JSON.stringify(value), stderr: '', truncated: false });
const failed = (stderr, more = {}) => ({ ...ok(''), status: 'error', exitCode: 1, stderr, ...more });
const kubeconfig = (server) => ok({ contexts: [{ name: 'prod', context: {} }], clusters: [{ cluster: { server } }] });

/** Looks with a kubectl that gives the first answer whose key is in its command line, and else an empty cluster. */
async function lookWith(answers) {
  const lines = [];
  const all = Object.entries({ ...answers, 'config view --minify': kubeconfig('https://127.0.0.1:1') });
  const exec = async (argv) => {
    lines.push(argv.join(' '));
    return all.find(([key]) => lines.at(-1).includes(key))?.[1] ?? ok({ items: [] });
  };
  const plan = { sinceSecs: 3600, connectSecs: 2, deadline: Infinity };
  return { lines, outcome: await look(exec, String, plan).catch((error) => error) };
}

describe('looking at a cluster', () => {
  const refused = 'The connection to the server k8s:6443 was refused - did you specify the right host or port?';
  for (const [what, answers, status, says, calls] of [
    [
      'no kubectl',
      { config: failed('kubectl is not installed.', { status: 'unavailable' }) },
      'unavailable',
      'not installed',
      1,
    ],
    [
      'no kubeconfig',
      { config: failed('error: current-context must exist in order to minify') },
      'unavailable',
      'no current context',
      1,
    ],
    ['a context with no server', { config: kubeconfig('') }, 'error', 'names no server', 1],
    [
      'a closed port',
      { version: failed(`E0102 03:04:05 noise\n${refused}\n`) },
      'error',
      /context prod: The .* refused\.$/,
      2,
    ],
    [
      'a list that takes too long',
      { deployments: failed('', { status: 'timeout' }) },
      'timeout',
      'no answer in time',
      5,
    ],
    ['a list that breaks off', { deployments: failed('Error from server (InternalError): etcd') }, 'error', 'etcd', 5],
    ['a login page', { '/pods': { ...ok(''), stdout: '<html>' } }, 'error', 'not a Kubernetes list', 5],
    ['JSON that is no list', { '/pods': ok({}) }, 'error', 'not a Kubernetes list', 5],
    ['a list past the limit', { '/pods': { ...ok(''), truncated: true } }, 'error', 'over 256 MiB', 5],
  ]) {
    it(`could not look, with ${what}`, async () => {
      const { outcome, lines } = await lookWith(answers);
      expect(outcome.status).to.equal(status);
      expect(outcome.message).to.match(new RegExp(says));
      expect(lines).to.have.length(calls);
    });
  }

  it('falls back to the default namespace, and says so', async () => {
    const { outcome } = await lookWith({
      '/api/v1/pods': failed('Error from server (Forbidden): pods is forbidden: no'),
    });
    expect(outcome).to.deep.include({ namespace: 'default', missed: ['no permission to list all namespaces'] });
  });

  it('stays out of aic diagnose when told to', async () => {
    const outcomeOf = (diagnose, topics) =>
      collect({
        topics,
        settings: async () => ({ diagnose }),
        sampleTwice: async () => undefined,
        exec: () => Promise.reject(new Error('looked')),
        giveUp(status) {
          throw new Error(status);
        },
      }).catch(({ message }) => message);
    expect(await outcomeOf('never', ['kubernetes'])).to.equal('unavailable');
    expect(await outcomeOf('symptom', ['disk'])).to.equal('unavailable');
    expect(await outcomeOf('symptom', ['container'])).to.equal('looked');
  });

  it('refuses bad input before it runs anything', async () => {
    const host = { ...createHost(scratchEngine()), exec: () => expect.fail('ran kubectl') };
    const names = ['', 'Shop', '../secrets', 'a/secrets?', '--all', 'a\n'].map((namespace) => ({ namespace }));
    for (const request of [...names, { context: ' ' }, { since: 'soon' }, { since: '2999-01-01T00:00:00Z' }]) {
      expect(await inspect(host, request).catch((error) => error), JSON.stringify(request)).to.include({ exitCode: 2 });
    }
  });
});

describe("a container's log", () => {
  const source = { namespace: 'shop', pod: 'api-1', container: 'app', previous: true };
  const read = (stdout) => readLogs(async () => ({ ...ok(''), stdout }), source, String);

  it('keeps the error above a long stack trace', async () => {
    const frames = Array.from({ length: 20 }, (_, at) => `main.onError${at}(0x1)\r\n\t/src/error.go:${at}`);
    const lines = await read(['up', 'panic: no database', ...frames].join('\r\n'));
    expect(lines).to.have.length(6);
    expect(lines[0]).to.equal('previous log: panic: no database');
  });

  it('cuts a long line between words', async () => {
    expect(await read(`token ${'x'.repeat(5000)}`)).to.deep.equal(['previous log: token…']);
  });

  it('says when there is none', async () => {
    expect(await read('\n')).to.deep.equal(['The previous log is empty.']);
    expect(await read('unable to retrieve container logs for containerd://1')).to.eql([
      'The node no longer has the previous log.',
    ]);
  });
});
