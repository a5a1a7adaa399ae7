import { appendFileSync, existsSync, statSync } from 'node:fs';
import { freePort } from '@aic/test-kit/real-server';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { parseAlerts } from '../src/alerts/parse-alerts.ts';
import { showAlerts } from '../src/chat-alerts.ts';
import { checkWebhook } from '../src/doctor-check.ts';
import type { WebhookEvent } from '../src/events/event.ts';
import { LogFollower } from '../src/events/log-follower.ts';
import { logFiles, readEvents } from '../src/events/read-log.ts';
import { appendEvents, removeEvents, ROTATE_AT_BYTES } from '../src/events/write-log.ts';
import { listen } from '../src/http/listen.ts';
import { findPurgeable } from '../src/purge.ts';
import { addJobs, waitingJobs } from '../src/queue/journal.ts';
import { renderList } from '../src/render-list.ts';
import { alertEntries } from '../src/timeline.ts';
import { anEvent, hostOn, useReceivers } from './test-receiver.ts';

const RUST_LINE = {
  ts: '2026-03-01T09:15:00.123456789+00:00',
  source: 'grafana',
  action: 'diagnosing',
  alert: 'Old',
  severity: null,
  fingerprint: 'a1b2',
} as const;

/** Fills the current file with one kind of event, past the size at which it is rotated. */
function fill(file: string, event: WebhookEvent) {
  const line = `${JSON.stringify({ ...event, summary: 'x'.repeat(2000) })}\n`;
  appendFileSync(file, line.repeat(Math.ceil(ROTATE_AT_BYTES / line.length)));
}

describe("the webhook's event log", () => {
  it('rotates within a bound, and keeps accepted alerts through a storm', async () => {
    const { host } = hostOn();
    const { current, previous, archive } = logFiles(host);
    await appendEvents(host, [anEvent({ alert: 'First', action: 'diagnosed' })]);
    for (let round = 0; round < 4; round++) {
      fill(current, anEvent({ action: 'rate_limited' }));
      await appendEvents(host, [anEvent({ alert: `After${round}` })]);
    }
    const accepted = readEvents(host).filter(({ action }) => action !== 'rate_limited');
    expect(accepted.map(({ alert }) => alert)).to.deep.equal(['First', 'After0', 'After1', 'After2', 'After3']);

    for (let round = 0; round < 3; round++) {
      fill(current, anEvent());
      await appendEvents(host, [anEvent()]);
    }
    for (const file of [current, previous, archive]) {
      expect(statSync(file).size).to.be.below(ROTATE_AT_BYTES * 1.1);
      expect(statSync(file).mode & 0o777).to.equal(0o600);
    }
    expect(readEvents(host).map(({ alert }) => alert)).not.to.include('First');
  });

  it('is followed through a half-written line, a rotation and a purge', async () => {
    const { host } = hostOn();
    const files = logFiles(host);
    const follower = new LogFollower(files);
    const next = () => follower.next().flatMap(({ action, alert }) => (action === 'deduped' ? [] : alert));
    const old = (alert: string) => anEvent({ alert, ts: RUST_LINE.ts });
    await appendEvents(host, [old('A')]);
    const line = `${JSON.stringify(old('B'))}\n`;
    appendFileSync(files.current, line.slice(0, 20));
    expect(next()).to.deep.equal(['A']);
    appendFileSync(files.current, line.slice(20));
    fill(files.current, anEvent({ action: 'deduped' }));
    await appendEvents(host, [old('C'), old('D')]);
    expect(next()).to.deep.equal(['B', 'C', 'D']);
    await removeEvents(host, ({ alert }) => alert !== 'D');
    await appendEvents(host, [anEvent({ alert: 'E' })]);
    expect(next()).to.deep.equal(['E']);
  });

  it('shows a chat only new alerts, with real addresses, and a storm as a count', async () => {
    const { host } = hostOn();
    await appendEvents(host, [anEvent({ alert: 'Before' })]);
    const closing = new AbortController();
    const notes: string[] = [];
    showAlerts(host, { closed: closing.signal, notify: (text, level) => notes.push(`${level ?? ''} ${text}`) }, 5);
    await appendEvents(host, [
      anEvent({ host: '10.1.2.3', summary: '97% full' }),
      anEvent({ action: 'diagnosing' }),
      anEvent({ action: 'deduped' }),
      anEvent({ action: 'diagnosed', finding: '/var is full.', incident: 'the-incident' }),
      ...Array.from({ length: 50 }, () => anEvent({ action: 'rate_limited' })),
    ]);
    await waitFor('the count', () => notes.join().includes('more')).finally(() => closing.abort());
    expect(notes).to.deep.equal([
      'crit Alert DiskFull on 10.1.2.3 (critical): 97% full',
      'info Alert DiskFull (critical) was diagnosed. First finding: /var is full. Incident the-incident',
      'warn 50 more alert events: see `aic webhook list`.',
    ]);
  });

  it("lists each alert once with its outcome, folds a storm, and reads the Rust tool's lines", () => {
    const { host } = hostOn();
    const events = [
      RUST_LINE,
      anEvent({ id: 'one' }),
      ...['A', 'B', 'C'].map((alert) => anEvent({ action: 'rate_limited', alert })),
      anEvent({ id: 'one', action: 'diagnosed', bundle: '/b.md', incident: 'the-incident', host: 'web\x1b[2J-1' }),
    ];
    const lines = renderList(host, events, 20).split('\n');
    expect(lines.map((line) => line.replace(/^[\d-]+ [\d:]+/, '').replace(/ +/g, ' '))).to.deep.equal([
      'TIME SOURCE ALERT SEVERITY HOST OUTCOME',
      ' grafana Old - - diagnosing',
      ' grafana DiskFull critical web-1 diagnosed',
      ' bundle /b.md',
      ' incident the-incident',
      ' grafana (several) - - rate_limited ×3',
    ]);
    expect(renderList(host, events, 1))
      .to.include('The newest 1 of 3.')
      .and.not.include('DiskFull');
  });

  it('gives a timeline each firing and recovery once', async () => {
    const { host } = hostOn();
    const actions = ['received', 'diagnosed', 'deduped', 'received', 'resolved', 'received'] as const;
    await appendEvents(host, [RUST_LINE, ...actions.map((action) => anEvent({ action, id: 'x', host: 'web-1' }))]);
    const titlesFrom = (from: Date) => alertEntries({ from, to: new Date() }, host).map(({ title }) => title);
    expect(titlesFrom(new Date(Date.now() - 600_000))).to.deep.equal(
      ['fired', 'resolved', 'fired'].map((verb) => `DiskFull on web-1 (critical) ${verb}, via grafana`),
    );
    expect(titlesFrom(new Date(0))[0]).to.equal('Old fired, via grafana');
  });

  it('is purged by age or whole, with the alerts that wait', async () => {
    const { host } = hostOn();
    await appendEvents(host, [RUST_LINE, anEvent()]);
    const alerts = parseAlerts('generic', Buffer.from('{"alert":"x"}'));
    await addJobs(
      host,
      alerts.map((alert) => ({ id: 'x', received_at: new Date().toISOString(), alert })),
    );
    const purge = async (...args: Parameters<typeof findPurgeable>) => {
      const items = findPurgeable(...args);
      for (const item of items) await item.remove();
      return items.map(({ description }) => description);
    };
    expect(await purge({ kind: 'chat', id: 'x' }, host)).to.be.empty;
    expect(await purge({ kind: 'older-than', before: new Date('2026-03-02') }, host)).to.deep.equal([
      '1 webhook event',
    ]);
    expect(readEvents(host).map(({ alert }) => alert)).to.deep.equal(['DiskFull']);
    expect(await purge({ kind: 'all' }, host)).to.deep.equal(['1 webhook event', '1 waiting alert']);
    expect([existsSync(logFiles(host).current), waitingJobs(host)]).to.deep.equal([false, []]);
  });
});

describe("the webhook's doctor check", () => {
  const start = useReceivers();

  async function check(table: string, scratch = scratchHome()) {
    scratch.writeConfig(`[aicd.webhook]\n${table}`);
    const { status, detail } = await checkWebhook(hostOn(scratch).host, new AbortController());
    return `${status}: ${detail}`;
  }
  const on = (port: number) => `enabled = true\nlisten_addr = "127.0.0.1:${port}"\n`;

  it('tells off, listening and refusing apart', async () => {
    expect(await check('')).to.equal('pass: Off.');
    const { port, post, scratch } = await start({ secret: 'a-secret' });
    expect(await check(on(port), scratch)).to.match(/^pass: Listening on/);
    expect(await check(`${on(port)}open_incident = true\nauto_diagnose = false`)).to.match(/^warn: .*does nothing/);
    await post({ alert: 'x' });
    expect(await check(on(port), scratch)).to.match(
      /^warn: .*1 refused or failed.*alertmanager: There is no Authorization/,
    );
  });

  it('says why nothing is received', async () => {
    const port = await freePort();
    expect(await check(on(port))).to.match(/^warn: .*nothing listens/);
    expect(await check(`${on(port)}secret = "env:UNSET"`)).to.match(/^fail: .*UNSET/);
    expect(await check('enabled = true\nlisten_addr = "9099"')).to.match(/^fail: .*listen_addr/);
    expect(await check('max_concurrent = 0')).to.match(/^fail: .*line 2/);
    const other = await listen({ ip: '127.0.0.1', port: 0 }, (_, response) => Promise.resolve(void response.end('ok')));
    expect(await check(on(other.port)).finally(() => other.close())).to.match(/^fail: Another program/);
  });
});
