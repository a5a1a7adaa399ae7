import { expect } from 'chai';
import { runAic } from '@aic/test-kit/run-program';
import { lokiStandIn } from './loki-stand-in.ts';
import { backend, observed } from './observed.ts';

const now = BigInt(Date.now()) * 1_000_000n;
const ago = (secs, nanoseconds = 0n) => now - BigInt(secs) * 1_000_000_000n + nanoseconds;
const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;
const USERS = ['ann', 'bob', 'cy', 'dee', 'eli', 'fay'];

const STREAMS = [
  {
    labels: { app: 'api', pod: 'a' },
    lines: [
      [ago(9, 1n), 'first'],
      [ago(9, 3n), 'third'],
      [ago(7200), 'old'],
    ],
  },
  {
    labels: { app: 'api', pod: 'b' },
    lines: [
      [ago(9, 2n), 'second'],
      [ago(5), `\x1b[2Jtoken ${TOKEN} from 10.1.2.3`],
    ],
  },
  {
    labels: { app: 'web' },
    lines: [
      ...Array.from({ length: 600 }, (_, n) => [
        ago(900 - n),
        `GET /items/${n} req-${n.toString(36)}x${n} took ${n}ms`,
      ]),
      ...Array.from({ length: 60 }, (_, n) => [ago(800 - n), `user ${USERS[n % 6]} signed in`]),
      ...Array.from({ length: 80 }, (_, n) => [
        ago(700 - n),
        `${'la'.repeat(1 + (n % 40))} ${'di'.repeat(1 + (n % 40))}`,
      ]),
      [ago(600), `ERROR the pool is exhausted ${'x'.repeat(190)} ann42@example.com`],
    ],
  },
];

describe('Loki', () => {
  let loki, aic;
  before(async () => (loki = await lokiStandIn(STREAMS)));
  beforeEach(() => (aic = observed(backend('logs', 'Loki', loki.url, 'tenant = "team"'))));
  after(() => loki.close());

  it('merges streams to the nanosecond, and shows no secret or escape', async () => {
    const { stdout, stderr } = await runAic(aic.scratch, ['logs', '{app="api"}']);
    expect(stdout.replace(/^[\d :-]+/gm, '')).to.match(
      /^a {2}first\nb {2}second\na {2}third\nb {2}token \[REDACTED:\w+\] from 10.1.2.3\n$/,
    );
    expect(stderr).to.include('4 lines from logs');
  });

  it('prints one JSON document, which says that there may be more', async () => {
    const { stdout } = await runAic(aic.scratch, ['logs', '{app="api"}', '--since', '3h', '--limit', '2', '--json']);
    const document = JSON.parse(stdout);
    expect(document).to.include({ schema_version: 1, kind: 'logs', truncated: true, total: null, partial: false });
    expect(document.lines[0]).to.deep.include({ text: 'third', labels: { app: 'api', pod: 'a' } });
    expect(stdout).to.not.include(TOKEN);
  });

  it('gives a model patterns with counts, in which a flood hides no rare error and a cut halves no address', async () => {
    const text = await aic.tool('loki_query', { query: '{app="web"}', since: '', backend: '' });
    expect(text)
      .to.match(/^600 lines .* like: GET \/items\/599/m)
      .and.match(/^60 lines .* signed in/m);
    expect(text).to.include('ERROR the pool is exhausted').and.not.include('ann42');
    expect(text).to.include('other patterns').and.have.length.below(4000);
    expect(await aic.tool('loki_query', { query: '{app="api"}' })).to.not.match(/ghp_|10\.1\.2\.3/);
  });

  it('counts patterns for people, and draws a metric query', async () => {
    expect(await aic.slash('/logs {app="web"} --patterns --limit 1000')).to.match(/^60 .* user <\*> signed in$/m);
    expect(await aic.slash('/logs count_over_time({app="api"}[1m]) --since 3m --step 1m')).to.match(
      /^0 +2 +2 .* rising/m,
    );
  });

  it('discovers labels and values', async () => {
    expect(await aic.tool('loki_discover')).to.include('app: api, web\npod: a, b');
    expect(await aic.tool('loki_discover', { query: 'app WE' })).to.match(/values of app.*\nweb$/);
  });

  it("gives the server's reason, and the setting that is missing", async () => {
    expect(await aic.slash('/logs oops')).to.include('logs answered 400: parse error at line 1');
    expect(await aic.slash('/logs --limit 5001 {app="api"}')).to.include('at most 5000 lines');
    expect(await observed(backend('logs', 'Loki', loki.url)).doctor()).to.deep.equal({
      status: 'fail',
      detail: 'logs answered 401: no org id',
      remedy: 'Set tenant in [observability.backends.logs].',
    });
  });

  it('offers a result as evidence, with its query', async () => {
    const offers = [];
    const handle = (offer) => offers.push(offer) && { incidentId: 'db-down', evidenceId: 'E4' };
    const config = backend('logs', 'Loki', loki.url, 'tenant = "team"');
    const chat = { state: new Map() };
    const keeping = observed(config, [{ id: 'keeper', event: 'evidence.offered', handle }]);
    expect(await keeping.slash('/logs --incident db {app="api"} |= "second"', chat)).to.include(
      'Kept as E4 of incident db-down.',
    );
    expect(offers[0]).to.include({
      kind: 'observability',
      incident: 'db',
      chat,
      title: 'logs: {app="api"} |= "second"',
    });
    expect(offers[0].body).to.include('1 line from logs').and.include('second {app="api", pod="b"}');
    expect(await aic.slash('/logs --keep {app="api"}'))
      .to.include('third')
      .and.include('The result was not kept');
  });
});
