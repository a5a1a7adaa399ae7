import { expect } from 'chai';
import { startPrometheus, startVictoriaMetrics } from '@aic/test-kit/metric-servers';
import { needsPrograms } from '@aic/test-kit/needs';
import { startOpenSearch } from '@aic/test-kit/opensearch';
import { runAic } from '@aic/test-kit/run-program';
import { backend, observed } from '../../plugins/plugin-observability/test/observed.ts';

const now = Math.floor(Date.now() / 60_000) * 60;
const iso = (secs) => new Date(secs * 1000).toISOString().replace('.000', '');

/** An hour of samples, and a quarter of an hour to come. */
const history = (series, valueAt) => ({
  series,
  samples: Array.from({ length: 300 }, (_, index) => [now - 3600 + index * 15, valueAt(index * 15 - 3600)]),
});
const HISTORIES = [
  history('http_errors_total{job="api",code="500"}', (secs) => 3600 + secs + 49 * Math.max(0, secs + 1200)),
  history('http_errors_total{job="api",code="503"}', (secs) => 2 * (3600 + secs)),
  ...Array.from({ length: 100 }, (_, pod) =>
    history(`queue_length{pod="p${pod}"}`, (secs) => (pod === 7 && secs >= -600 ? 0 : pod + 20)),
  ),
];

for (const [name, programs, start] of [
  ['Prometheus', ['prometheus', 'promtool'], () => startPrometheus({ histories: HISTORIES })],
  ['VictoriaMetrics', ['victoria-metrics'], () => startVictoriaMetrics(HISTORIES)],
]) {
  describe(`queries of ${name}`, () => {
    let server, aic;
    before(async function () {
      needsPrograms(this, ...programs);
      server = await start();
      aic = observed(backend('prom', 'Prometheus', server.url));
    });
    after(() => server?.stop());
    const range = { since: iso(now - 3000), until: iso(now), step: '30s' };

    it('tells a model when a rate stepped up', async () => {
      const text = await aic.tool('prometheus_query', { query: 'rate(http_errors_total[5m])', ...range });
      expect(text).to.include(`step change from 1 to 50 at ${iso(now - 1170)}`);
      expect(text).to.include('{code="503"}: constant at 2');
    });

    it('puts the one series that changed first among a hundred, in a summary that fits', async () => {
      const text = await aic.tool('prometheus_query', { query: 'queue_length', ...range });
      expect(text.split('\n')[3])
        .to.include('{pod="p7"}: falling')
        .and.include(`from 27 to 0 at ${iso(now - 600)}`);
      expect(text).to.include('100 series').and.have.length.below(2000);
    });

    it('discovers metrics, and the labels of one', async () => {
      expect(await aic.tool('prometheus_discover', { query: 'ERRORS' }))
        .to.include('\nhttp_errors_total')
        .and.not.include('queue');
      expect(await aic.tool('prometheus_discover', { query: 'http_errors_total' }))
        .to.include('code: 500, 503')
        .and.not.include('pod');
      expect(await aic.tool('prometheus_discover', { query: '{job="api"}' })).to.include(
        'Metrics that match: http_errors_total.',
      );
    });

    it("gives the server's reason for a bad query, and takes scalars, infinities and long queries", async () => {
      expect(await aic.slash('/metrics sum(up')).to.match(
        /prom answered 4\d\d: .*(unclosed left parenthesis|unexpected token)/,
      );
      expect(await aic.slash('/metrics 1/0')).to.match(/^\+Inf +\{\}$/m);
      expect(await aic.slash(`/metrics queue_length{pod=~"p1|${'x'.repeat(9000)}"}`)).to.match(
        /^21 +queue_length\{pod="p1"\}$/m,
      );
      expect(await aic.doctor()).to.deep.equal({ status: 'pass', detail: 'prom (Prometheus) answers.' });
    });

    it('draws sparklines for people, and gives scripts every point', async () => {
      const { stdout } = await runAic(aic.scratch, ['metrics', 'rate(http_errors_total[1m])', '--since', '50m']);
      expect(stdout).to.match(/^1 +50 +50 +▁{8,}.?.?█{5,} +up at .* \{code="500"\}$/m);
      const flags = ['--since', range.since, '--until', range.until, '--step', '10m', '--json'];
      const { series } = JSON.parse(
        (await runAic(aic.scratch, ['metrics', 'queue_length{pod="p7"}', ...flags])).stdout,
      );
      expect(series[0].points.map(({ value }) => value)).to.deep.equal([27, 27, 27, 27, 0, 0]);
    });
  });
}

describe('queries of OpenSearch', () => {
  let server, aic;
  const at = (secs) => iso(now - secs);
  const documents = [
    ...Array.from({ length: 300 }, (_, index) => [
      `logs-2026.03.0${1 + (index % 2)}`,
      {
        '@timestamp': at(900 - index),
        level: 'info',
        message: `GET /api/pay took ${index} ms`,
        service: { name: 'api' },
        code: 200,
      },
    ]),
    ['logs-2026.03.01', { '@timestamp': at(7200), level: 'error', message: 'pool exhausted, password=hunter2hunter2' }],
    ['logs-2026.03.02', { '@timestamp': at(60), level: 'error', message: 'disk is full' }],
    ['audit', { timestamp: at(30), action: 'login', code: 'denied' }],
    ['undated', { note: 'no time here' }],
  ];
  before(async function () {
    needsPrograms(this, 'opensearch');
    server = await startOpenSearch();
    const body = documents
      .map(([_index, source]) => `${JSON.stringify({ index: { _index } })}\n${JSON.stringify(source)}\n`)
      .join('');
    const headers = { 'content-type': 'application/x-ndjson' };
    const result = await (await fetch(`${server.url}/_bulk?refresh=true`, { method: 'POST', headers, body })).json();
    expect(result.errors).to.equal(false);
    aic = observed(backend('es', 'Elasticsearch', server.url));
  });
  after(() => server?.stop());

  it('gives a model patterns with counts, and no secret', async () => {
    const text = await aic.tool('es_search', { query: '*', index: 'logs-*' });
    expect(text).to.include(`300 lines ${at(900)} to ${at(601)}, like: GET /api/pay took 299 ms`);
    expect(text).to.include('pool exhausted, password=[REDACTED').and.not.include('hunter2');
  });

  it('gives people the newest lines, oldest first, and says how many match', async () => {
    const { stdout, stderr } = await runAic(aic.scratch, ['logs', '--index', 'logs-*', '--limit', '2', '*']);
    expect(stdout).to.match(/^.* info +GET \/api\/pay took 299 ms\n.* error +disk is full\n$/);
    expect(stderr).to.include('Only the newest 2 lines (302 match)');
  });

  it('keeps to a range, finds the time field, and says when there is none', async () => {
    expect(await aic.slash('/logs level:error --since 1h'))
      .to.include('disk is full')
      .and.not.include('pool');
    expect(await aic.slash('/logs --since 1h login OR disk')).to.match(/disk is full\n.*"action":"login"/);
    expect(await aic.slash('/logs --index undated --since 1h *'))
      .to.include('no time here')
      .and.include('from any time');
  });

  it('marks a result that some shards failed to give', async () => {
    const text = await aic.tool('es_search', { query: '{"term": {"code": "denied"}}', index: 'audit,logs-*' });
    expect(text)
      .to.match(/may be partial: 2 of 3 shards failed: .*denied/)
      .and.include('login');
  });

  it("gives the server's reason, and does not take a missing index for a quiet one", async () => {
    expect(await aic.slash('/logs /api/pay/')).to.match(/es answered 400: Failed to parse query[^]*double quotes/);
    expect(await aic.slash('/logs --index nope-* x')).to.include('No index of es matches "nope-*"');
    expect(await aic.slash('/logs --index nope x')).to.include('no such index [nope]');
    expect(await aic.doctor()).to.include({ status: 'pass' });
  });

  it('says why a query that looks right finds nothing', async () => {
    expect(await aic.slash('/logs ERROR: disk')).to.include('No field is named ERROR. Put text');
    expect(await aic.tool('es_search', { query: 'name:api' })).to.include(
      'No field is named name. There is service.name',
    );
    expect(await aic.slash('/logs exhaust')).to.include('*exhaust* matches a part');
    expect(await aic.slash('/logs *exhaust*')).to.include('pool exhausted');
    expect(await aic.slash('/logs level:fatal "a: b"'))
      .to.include('No lines')
      .and.not.include('No field');
  });

  it('discovers indices and fields', async () => {
    expect(await aic.tool('es_discover'))
      .to.include('logs-*: 2 indices, up to logs-2026.03.02')
      .and.include('\naudit');
    expect(await aic.tool('es_discover', { index: 'logs-*' }))
      .to.include('@timestamp: date')
      .and.include('service.name: text');
  });
});
