import { hostname } from 'node:os';
import { expect } from 'chai';
import { hostName, isThisHost } from '@aic/engine/diagnostics/remote/host-name';
import { httpServer } from '@aic/test-kit/http-server';
import { runAic } from '@aic/test-kit/run-program';
import { findingRules } from '../src/hooks/finding-rules.ts';
import { backend, observed } from './observed.ts';

const failureOf = (work) =>
  work.then(
    () => expect.fail('it succeeded'),
    (error) => error,
  );
const sample = (aic_measure, labels, value = 1) => ({ metric: { aic_measure, ...labels }, value: [1, String(value)] });

/** Knows one host, which is short of memory and whose disks cannot be asked for. */
function prometheusKnowing(instance, nodename) {
  return httpServer(({ url, body }, response) => {
    const query = decodeURIComponent(url + body);
    if (query.includes('node_filesystem_avail'))
      return response.writeHead(503).end('{"status":"error","error":"too busy"}');
    const answers = {
      seen: [sample('seen', { instance, nodename })],
      named: [sample('named', { instance, nodename })],
      swapFree: [sample('total', { instance }, 100), sample('available', { instance }, 2)],
    };
    const result = Object.entries(answers).flatMap(([name, samples]) => (query.includes(`"${name}"`) ? samples : []));
    return response.end(JSON.stringify({ status: 'success', data: { resultType: 'vector', result } }));
  });
}

describe('diagnosing a named host', () => {
  const servers = [];
  afterEach(() => servers.splice(0).forEach((server) => server.close()));
  async function knowing(instance, nodename) {
    servers.push(await prometheusKnowing(instance, nodename));
    return observed(backend('prom', 'Prometheus', servers.at(-1).url)).host;
  }

  it("uses another host's metrics alone, and says which could not be read", async () => {
    const report = await (await knowing('far-1:9100', 'far-1')).diagnose({ host: 'far-1.example:8080' });
    expect(report).to.include({ host: 'far-1:9100', fact_source: 'prom' });
    expect(report.auto_findings).to.have.length(1);
    expect(report.auto_findings[0]).to.include({ rule_id: 'memory.low', host: 'far-1:9100' });
    expect(report.auto_findings[0].suggested_followup).to.match(/^\(on far-1:9100\) See who holds it/);
    const probes = Object.fromEntries(report.probes.map(({ id, status, detail }) => [id, `${status}: ${detail}`]));
    expect(probes).to.include({
      disk: 'error: prom answered 503: too busy',
      process: 'unavailable: not in the metrics',
    });
  });

  it('fails with one code whenever there are no facts about another host', async () => {
    const host = await knowing('far-1:9100', 'far-1');
    const diagnose = (through) => failureOf(through.diagnose({ host: 'far-2' }));
    const [unset, unknown] = [await diagnose(observed('').host), await diagnose(host)];
    servers[0].close();
    const failures = [unset, unknown, await diagnose(host)];
    expect(failures.map(({ code }) => code)).to.deep.equal(Array(3).fill('diagnose.no-facts'));
    expect(failures.map(({ message }) => message).join('\n')).to.match(
      /is configured.*\n.*metrics for it.*\n.*cannot be reached/,
    );
  });

  it('looks at this host itself, unless localhost is the monitoring server', async () => {
    const here = await (await knowing('localhost:9100', hostname())).diagnose({ host: 'localhost:9100' });
    expect(here.fact_source).to.equal(null);
    const there = await (await knowing('localhost:9100', 'far-monitor')).diagnose({ host: 'localhost:9100' });
    expect(there.fact_source).to.equal('prom');
  });

  it('does not take a host for its namesake in another domain', async () => {
    const host = await knowing('far-1.eu.example:9100', 'far-1');
    expect((await host.diagnose({ host: 'far-1' })).host).to.equal('far-1.eu.example:9100');
    expect((await failureOf(host.diagnose({ host: 'far-1.us.example' }))).code).to.equal('diagnose.no-facts');
  });

  it('counts a host once when two servers scrape it, and goes on when a third is down', async () => {
    servers.push(
      await prometheusKnowing('far-1:9100', 'far-1'),
      await httpServer((_, response) => response.writeHead(503).end()),
    );
    const [{ url }, broken] = servers;
    const { scratch } = observed(
      backend('a', 'Prometheus', url) + backend('b', 'Prometheus', url) + backend('c', 'Prometheus', broken.url),
    );
    const { stdout } = await runAic(scratch, ['diagnose', '--fleet']);
    expect(stdout).to.include('1 finding on a fleet of 1 host').and.include('hosts may be missing: c answered 503');
  });

  it('tells names apart', () => {
    for (const [given, other, likeness] of [
      ['Web-1:9100', 'web-1:9100', 3],
      ['https://web-1:8443/up', 'web-1:9100', 2],
      ['2001:db8::1', '[2001:db8::1]:9100', 2],
      ['web-1', 'web-1.eu.example.', 1],
      ['web-1.us', 'web-1.eu', 0],
      ['web-1', 'web-10', 0],
      ['10', '10.0.0.1', 0],
    ]) {
      expect(hostName(given).likeness(other), given).to.equal(likeness);
    }
    expect(
      [`${hostname()}:9100`, '[::1]:80', `not-${hostname()}`].map((name) => isThisHost(hostName(name))),
    ).to.deep.equal([true, true, false]);
  });

  for (const rule of findingRules({})) {
    it(`${rule.id} holds for its examples`, () => {
      const judge = ({ facts }) =>
        rule.judge(facts, { threshold: rule.threshold, sinceSecs: 3600, symptom: '', topics: [] });
      for (const example of rule.examples.fires) expect(judge(example)[0].message).to.include(example.says);
      expect(rule.examples.quiet.flatMap(judge)).to.deep.equal([]);
    });
  }
});
