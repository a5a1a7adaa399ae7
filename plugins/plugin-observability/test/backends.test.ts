import { expect } from 'chai';
import { httpServer } from '@aic/test-kit/http-server';
import { backend, observed } from './observed.ts';

const vector = (result, more = {}) =>
  JSON.stringify({ status: 'success', data: { resultType: 'vector', result }, ...more });

describe('backends', () => {
  let server, reply;
  before(async () => (server = await httpServer((request, response) => reply(response, request))));
  beforeEach(() => (server.requests.length = 0));
  after(() => server.close());
  const prometheus = (more = '') => observed(backend('prom', 'Prometheus', server.url, more));

  it('offers a model only the tools that have a backend', async () => {
    const names = (await prometheus().pipeline.descriptions()).map(({ name }) => name);
    expect(names.filter((name) => /^(?:prometheus|loki|es)_/.test(name))).to.have.members([
      'prometheus_query',
      'prometheus_discover',
    ]);
  });

  it('goes only to a configured backend of the right type, by its name', async () => {
    const aic = observed(
      backend('a', 'Prometheus', server.url) +
        backend('b', 'Prometheus', server.url) +
        backend('c', 'Loki', server.url),
    );
    expect(await aic.slash('/metrics up')).to.match(/More than one Prometheus[^]*: a, b\./);
    expect(await aic.slash('/metrics -b c up')).to.include('is Loki, not Prometheus');
    expect(await aic.tool('prometheus_query', { query: 'up', backend: server.url })).to.include('No backend is named');
    expect(await observed('').slash('/logs x')).to.include('No Loki or Elasticsearch backend is configured');
    expect(server.requests).to.deep.equal([]);
  });

  it('refuses wrong usage before it asks', async () => {
    const aic = observed(backend('prom', 'Prometheus', server.url) + backend('es', 'Elasticsearch', server.url));
    for (const [line, says] of [
      ['/metrics', 'There is no query'],
      ['/metrics up --since soon', '"soon" is not a time'],
      ['/metrics up --since 5m --until 1h', 'starts at or after its end'],
      ['/metrics up --step 0', 'a second or more'],
      ['/metrics --limit 0 up', 'greater than or equal to 1'],
      ['/metrics --sinse 1h up', '--sinse'],
      ['/logs --index _snapshot x', 'is not an index'],
      ['/logs --index a/../_cluster x', 'is not an index'],
      ['/logs {"term": ', 'not valid JSON'],
    ]) {
      expect(await aic.slash(line)).to.include(says);
    }
    expect(server.requests).to.deep.equal([]);
  });

  it('sends a query as it was typed, whatever flags stand around it', async () => {
    reply = (response) => response.end(vector([]));
    const aic = prometheus();
    const query = 'a{x="1  -b y", z=`--keep`} -  b';
    for (const line of [query, `-b prom ${query}`, `${query}  --limit=3 -b prom`, `--backend prom '${query}'`]) {
      expect(await aic.slash(`/metrics ${line}`)).to.include('No series from prom');
      expect(new URL(server.requests.pop().url, server.url).searchParams.get('query')).to.equal(query);
    }
  });

  it('marks a partial result for people and models, and hides a secret in a label', async () => {
    const result = [{ metric: { password: 'hunter2hunter2' }, value: [1, 'NaN'] }];
    reply = (response) => response.end(vector(result, { warnings: ['store eu is down'] }));
    for (const text of [
      await prometheus().slash('/metrics up'),
      await prometheus().tool('prometheus_query', { query: 'up' }),
    ]) {
      expect(text).to.include('may be partial: store eu is down').and.include('NaN').and.not.include('hunter2');
    }
  });

  it("tells of a proxy's page, a wrong server and a refused key, without the key", async () => {
    const aic = prometheus('auth = "sesame-open-up"');
    for (const [status, body, says] of [
      [502, '<html><title>502 Bad Gateway</title><body>…</body></html>', 'prom answered 502: 502 Bad Gateway\n'],
      [200, '<!doctype html><title>Sign in</title>', 'answered with a web page'],
      [200, '{"data":{"resultType":"vector","result":[{"metric":7}]}}', 'not as Prometheus does'],
      [200, '{"status":"error","error":"too many samples"}', 'too many samples'],
      [500, 'null', 'prom answered 500'],
      [403, 'token sesame-open-up has expired', 'token [REDACTED:configured_secret] has expired\nCheck auth'],
    ]) {
      reply = (response) => response.writeHead(status).end(body);
      expect(await aic.slash('/metrics up')).to.include(says);
    }
  });
});
