import { hostname } from 'node:os';
import { expect } from 'chai';
import fc from 'fast-check';
import type { Source } from '../src/alerts/alert.ts';
import { parseAlerts } from '../src/alerts/parse-alerts.ts';
import { Refusal } from '../src/refusal.ts';
import { aGroup, anAlert, aPagerDutyEvent, resolved } from './payloads.ts';

const SEEDED = { seed: 9, numRuns: 200 };

function parse(source: Source, document: unknown) {
  return parseAlerts(source, Buffer.from(typeof document === 'string' ? document : JSON.stringify(document)));
}

describe('reading alerts', () => {
  it("goes by each alert's own status in an Alertmanager group", () => {
    const firing = anAlert('DiskFull', { instance: 'web-1:9100' });
    const [first, second] = parse('alertmanager', aGroup(firing, resolved(anAlert('HighLoad'))));
    expect(first).to.deep.equal({
      source: 'alertmanager',
      status: 'firing',
      name: 'DiskFull',
      fingerprint: firing.fingerprint,
      labels: { alertname: 'DiskFull', severity: 'critical', instance: 'web-1:9100' },
      summary: '/var is 97% full',
      severity: 'critical',
      host: 'web-1:9100',
      startsAt: '2026-03-01T09:15:00.123Z',
      url: 'http://prometheus.example/graph',
    });
    expect(second).to.include({ name: 'HighLoad', status: 'resolved', host: undefined });
  });

  it('takes from the group what an alert leaves out, and passes over what is no alert', () => {
    const commonLabels = { alertname: 'Down', instance: 'db-1', severity: 'page' };
    const alerts = parse('grafana', {
      status: 'resolved',
      commonLabels,
      alerts: [null, 7, { startsAt: '0001-01-01T00:00:00Z' }],
    });
    expect(alerts).to.have.length(1);
    expect(alerts[0]).to.include({
      name: 'Down',
      host: 'db-1',
      severity: 'page',
      status: 'resolved',
      startsAt: undefined,
    });
  });

  it("reads Grafana's legacy alerts", () => {
    const legacy = { title: '[Alerting] Load', ruleName: 'Load', evalMatches: [{ value: 9, tags: { host: 'db-1' } }] };
    const [[firing], [ok]] = [
      parse('grafana', { ...legacy, state: 'alerting' }),
      parse('grafana', { ...legacy, state: 'ok' }),
    ];
    expect(firing).to.include({ name: 'Load', host: 'db-1', status: 'firing' });
    expect(ok).to.include({ status: 'resolved', fingerprint: firing?.fingerprint });
  });

  it('reads a generic alert under each of its keys, alone or in a list', () => {
    for (const name of ['alertname', 'alert', 'title']) {
      for (const summary of ['summary', 'message', 'description']) {
        const alert = { [name]: '디스크 가득', [summary]: 'two\r\nlines', severity: 2, labels: { hostname: 'web-2' } };
        for (const document of [alert, [alert], { alerts: [alert] }, `\ufeff${JSON.stringify(alert, null, 2)}\r\n`]) {
          const expected = {
            name: '디스크 가득',
            summary: 'two lines',
            severity: '2',
            host: 'web-2',
            status: 'firing',
          };
          expect(parse('generic', document)[0]).to.include(expected);
        }
      }
    }
  });

  it('finds the host wherever it is named, and prefers the label that points elsewhere', () => {
    const hostOf = (fields: object) => parse('generic', { alert: 'x', ...fields })[0]?.host;
    expect(hostOf({ host: 'db-1' })).to.equal('db-1');
    expect(hostOf({ labels: { instance: ' ', node: 'worker-3' } })).to.equal('worker-3');
    expect(hostOf({ labels: { instance: 'web-1:9100', host: 'shop.example' } })).to.equal('web-1:9100');
    expect(hostOf({ labels: { instance: 'localhost:9273', host: 'db-1' } })).to.equal('db-1');
    expect(hostOf({ labels: { instance: `${hostname()}:9273`, hostname: 'db-1' } })).to.equal('db-1');
    expect(hostOf({ labels: { ...Array.from({ length: 500 }, String), instance: 'db-1' } })).to.equal('db-1');
    expect(hostOf({ labels: { instance: 'x'.repeat(5000) } })).to.be.a('string');
  });

  it('reads another host from the words of an alert that has no host label', () => {
    const named = {
      'Disk full on db-7.': 'db-7',
      'High load on web1': 'web1',
      'Errors on sda1 on storage.eu.example.com': 'storage.eu.example.com',
      "CRITICAL: 'Disk' on 'ip-10-0-3-4.ec2.internal'": 'ip-10-0-3-4.ec2.internal',
      'Instance 10.1.2.3:9273 is slow': '10.1.2.3:9273',
      '[FIRING:1] DiskFull (mail:9100 node critical)': 'mail:9100',
      '[FIRING:2] Lag (replica db-2:9187 postgres)': 'db-2:9187',
      '[Triggered on {host:mailserver}] CPU': 'mailserver',
      'cache02 is down': 'cache02',
      'web-1: Disk space is low': 'web-1',
    };
    for (const [text, host] of Object.entries(named)) {
      expect(parse('generic', { title: text })[0], text).to.include({ host, isHostGuessed: true });
      expect(parse('generic', { title: 'Alert', summary: text })[0]?.host, text).to.equal(host);
      expect(parse('generic', { title: text, host: 'app-9' })[0]).to.include({ host: 'app-9' });
    }
    const unnamed = [
      ...['Disk full on /var', 'Errors on checkout', 'Drops on eth0', 'I/O errors on nvme0n1', 'Timeouts on 443'],
      ...['apache2 is down', 'Host out of memory', 'Cannot connect to db-1:5432', 'CVE-2026-1234: patch now'],
      ...['Crash on v1.2.3', 'Failure on worker2.service', 'at node:internal/fs', `Lag on ${hostname()}, on db-2`],
    ];
    for (const title of unnamed) expect(parse('generic', { title })[0]?.host, title).to.equal(undefined);
  });

  it("takes PagerDuty's triggers, reopenings and resolutions, and nothing else", () => {
    const read = (type: string, data = {}) => parse('pagerduty', aPagerDutyEvent(type, data));
    const known = { name: 'Checkout is slow', fingerprint: 'Q2ABCDE', severity: 'high', host: undefined };
    expect(read('incident.triggered')[0]).to.include({
      ...known,
      status: 'firing',
      startsAt: '2026-03-01T09:15:00.000Z',
    });
    expect(read('incident.reopened')[0]).to.include({ status: 'firing', startsAt: '2026-03-01T09:15:01.000Z' });
    expect(read('incident.resolved')[0]).to.include({ ...known, status: 'resolved' });
    const detailed = { priority: { summary: 'P1' }, body: { details: { host: 'db-1' } } };
    expect(read('incident.triggered', detailed)[0]).to.include({ severity: 'P1', host: 'db-1' });
    for (const type of ['pagey.ping', 'incident.acknowledged', 'incident.annotated']) expect(read(type)).to.be.empty;
  });

  it('says what is wrong with a body, without quoting it', () => {
    expect(() => parse('generic', '')).to.throw(Refusal, 'empty');
    expect(() => parse('generic', '{"alert":"hunter2" x')).to.throw(
      Refusal,
      /^The body is not valid UTF-8 JSON at position 19\.$/,
    );
    for (const body of ['{}', 'null', '"text"', '{"alerts":"none"}', '{"alerts":[1]}']) {
      expect(() => parse('alertmanager', body)).to.throw(Refusal, '"alerts" array');
    }
    expect(() => parse('pagerduty', { messages: [] })).to.throw(Refusal, 'v3');
    expect(() => parse('generic', Array(10_001).fill({ alert: 'a' }))).to.throw(Refusal, '10000 alerts');
  });

  it('drops the whole of a word that a cut would split, since it may be a secret', () => {
    const summary = `${'word '.repeat(197)}ghp_${'a1B2'.repeat(9)}`;
    expect(parse('generic', { alert: 'x', summary })[0]?.summary).to.match(/word …$/);
  });

  it('gives any body bounded, printable alerts or a refusal', () => {
    const keys =
      'alerts labels annotations commonLabels alertname title summary status startsAt fingerprint instance severity evalMatches tags data priority body __proto__';
    const texts = fc.oneof(
      fc.string({ unit: 'binary-ascii' }),
      fc.constantFrom('\x1b]0;x\x07a', 'a b'.repeat(900), '+275760-09-13T00:00:00Z'),
    );
    const { value, record } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        texts,
        fc.jsonValue({ maxDepth: 1 }),
        tie('record'),
        fc.array(tie('record'), { maxLength: 2 }),
      ),
      record: fc.dictionary(fc.constantFrom(...keys.split(' ')), tie('value'), { maxKeys: 6 }),
    }));
    const deliveries = fc.oneof(
      fc.tuple(fc.constantFrom<Source>('generic', 'alertmanager', 'grafana', 'pagerduty'), fc.oneof(value, record)),
      fc.tuple(
        fc.constant<Source>('pagerduty'),
        record.map((data) => aPagerDutyEvent('incident.triggered', data)),
      ),
    );
    const isSound = ([source, document]: [Source, unknown]) => {
      try {
        for (const { labels, name, fingerprint, ...rest } of parse(source, document)) {
          for (const text of [name, fingerprint]) expect(text).to.have.length.within(1, 200);
          const all = [name, fingerprint, ...Object.values<unknown>(rest), ...Object.entries(labels).flat()];
          for (const text of all.filter((each) => each !== undefined)) expect(text).to.match(/^\P{Cc}{1,1000}$/u);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    };
    fc.assert(fc.property(deliveries, isSound), SEEDED);
  });

  it('keeps every alert of a group, whatever unknown keys it has', () => {
    const extra = fc.dictionary(fc.stringMatching(/^x[a-z]{1,6}$/), fc.jsonValue({ maxDepth: 1 }), { maxKeys: 3 });
    const item = fc.record({
      name: fc.stringMatching(/^\w{1,20}$/),
      status: fc.constantFrom('firing', 'resolved'),
      extra,
    });
    const keepsAll = fc.property(fc.array(item, { maxLength: 5 }), extra, (items, more) => {
      const group = aGroup(...items.map(({ name, status, extra }) => anAlert(name, {}, { status, ...extra })));
      const read = parse('grafana', { ...group, ...more }).map(({ name, status }) => [name, status]);
      expect(read).to.deep.equal(items.map(({ name, status }) => [name, status]));
    });
    fc.assert(keepsAll, SEEDED);
  });

  it('makes a fingerprint from the name and the labels, in any order, and not from the summary', () => {
    const word = fc.stringMatching(/^[a-z]{1,8}$/);
    const fingerprintOf = (labels: object, summary = '') =>
      parse('generic', { alert: 'x', labels, summary })[0]?.fingerprint;
    const isStable = fc.property(fc.dictionary(word, word), word, (labels, summary) => {
      const reversed = Object.fromEntries(Object.entries(labels).reverse());
      expect(fingerprintOf(reversed, summary)).to.equal(fingerprintOf(labels));
      expect(fingerprintOf({ ...labels, Mount: '/var' })).not.to.equal(fingerprintOf(labels));
    });
    fc.assert(isStable, SEEDED);
  });
});
