import { appendFileSync, mkdirSync, readFileSync, rmdirSync } from 'node:fs';
import type { Hooks } from '@aic/engine/registry/registry';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { logFiles } from '../src/events/read-log.ts';
import { MAX_WAITING } from '../src/intake/admission.ts';
import { RecentAlerts } from '../src/intake/recent-alerts.ts';
import { TokenBucket } from '../src/intake/token-bucket.ts';
import { journalFile, waitingJobs } from '../src/queue/journal.ts';
import { aGroup, anAlert, resolved } from './payloads.ts';
import { useReceivers } from './test-receiver.ts';

const alerts = (count: number) => Array.from({ length: count }, (_, index) => anAlert(`Alert${index}`));

describe("the webhook's queue", () => {
  const start = useReceivers();

  it('diagnoses one of many copies that arrive at once', async () => {
    const { post, events, logged, orders } = await start();
    const answers = await Promise.all(Array.from({ length: 30 }, () => post(aGroup(anAlert()))));
    expect(answers.map(({ status }) => status)).to.deep.equal(Array(30).fill(202));
    expect(await logged('diagnosed')).to.include({ alert: 'DiskFull', severity: 'critical', bundle: '/bundle.md' });
    expect([orders.length, events('deduped').length]).to.deep.equal([1, 29]);
  });

  it('tells a new firing from a repeat, with a start time or without', async () => {
    const { post } = await start({ settings: { auto_diagnose: false } });
    const outcomesOf = async (...sent: object[]) => {
      const outcomes = [];
      for (const alert of sent) outcomes.push(Object.entries((await post(alert)).body).find(([, count]) => count)?.[0]);
      return outcomes.join(' ');
    };
    const [timed, later] = [anAlert(), anAlert('DiskFull', {}, { startsAt: '2026-03-01T10:00:00Z' })];
    expect(await outcomesOf(timed, resolved(timed), resolved(timed), timed, later)).to.equal(
      'received resolved deduped deduped received',
    );
    const bare = { alert: 'Bare' };
    expect(await outcomesOf(bare, bare, resolved(bare), bare, resolved(bare))).to.equal(
      'received deduped resolved received resolved',
    );
  });

  it('forgets an alert after its time, and fills the bucket evenly', () => {
    const recent = new RecentAlerts(1000);
    const alert = { fingerprint: 'a', status: 'firing' } as const;
    recent.add(alert, 5000);
    expect([5999, 6000].map((now) => recent.has(alert, now))).to.deep.equal([true, false]);

    let now = 0;
    const bucket = new TokenBucket(2, () => now);
    const takeAt = (time: number) => ((now = time), bucket.take());
    expect([0, 0, 0, 29_000, 31_000, 31_000].map(takeAt)).to.deep.equal([true, true, false, false, true, false]);
    expect([1e9, 1e9, 1e9].map(takeAt)).to.deep.equal([true, true, false]);
  });

  it('spends the rate limit on the worst alerts, remembers none that it dropped, and lets recoveries pass', async () => {
    const { post, events, orders } = await start({ settings: { rate_limit_per_min: 1, auto_diagnose: false } });
    const minor = anAlert('Minor', { severity: 'info' });
    expect((await post(aGroup(minor, anAlert('Major')))).body).to.include({ received: 1, rate_limited: 1 });
    expect(events('received')[0]?.alert).to.equal('Major');
    const again = await post(aGroup(minor, resolved(anAlert('Major'))));
    expect(again).to.deep.equal({ status: 202, body: { received: 0, resolved: 1, deduped: 0, rate_limited: 1 } });
    expect(orders).to.be.empty;
  });

  it('runs so many diagnoses at once, in order, and then leaves the journal empty', async () => {
    const { post, orders, ordered, events, host } = await start({ held: true });
    await post(aGroup(...alerts(5)));
    for (let done = 0; done < 5; done++) {
      await ordered(Math.min(5, done + 2));
      expect(events('diagnosing')).to.have.length(Math.min(5, done + 2));
      orders[done]?.finish();
    }
    expect(orders.map(({ job }) => job.alert.name).slice(2)).to.deep.equal(['Alert2', 'Alert3', 'Alert4']);
    await waitFor('an empty journal', () => readFileSync(journalFile(host), 'utf8') === '');
  });

  it('bounds the queue where there is no rate limit', async () => {
    const { post, events } = await start({ held: true, settings: { rate_limit_per_min: 0 } });
    expect((await post(aGroup(...alerts(MAX_WAITING + 2)))).body).to.include({
      received: MAX_WAITING,
      rate_limited: 2,
    });
    expect(events('rate_limited')[0]?.reason).to.include('waiting');
  });

  it('takes up after a restart what was waiting or under way, from a journal with no secret or address in it', async () => {
    const first = await start({ held: true, settings: { max_concurrent: 1 } });
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const remote = anAlert('Remote', { instance: '10.1.2.3:9100' }, { annotations: { summary: `rejected ${token}` } });
    const group = aGroup(anAlert('Done'), anAlert('Begun'), remote);
    await first.post(group);
    expect(waitingJobs(first.host)).to.have.length(3);
    (await first.ordered(1)).finish();
    await first.ordered(2);
    await first.stop();
    for (const file of [journalFile(first.host), logFiles(first.host).current]) {
      expect(readFileSync(file, 'utf8')).not.to.include(token).and.not.include('10.1.2.3');
      appendFileSync(file, '{"id":"torn');
    }

    const second = await start({ scratch: first.scratch });
    expect((await second.post(group)).body).to.include({ deduped: 3 });
    await second.logged('diagnosed', 3);
    expect(second.orders.map(({ job }) => [job.alert.name, job.alert.host])).to.have.deep.members([
      ['Begun', undefined],
      ['Remote', '10.1.2.3:9100'],
    ]);
    expect(second.events('failed')).to.be.empty;
  });

  it('answers 503 when it cannot store an alert, and takes the retry as new', async () => {
    const { post, host, logged } = await start({ settings: { rate_limit_per_min: 1 } });
    mkdirSync(journalFile(host), { recursive: true });
    const answers = await Promise.all([post(anAlert()), post(anAlert())]);
    expect(answers.map(({ status }) => status)).to.deep.equal([503, 503]);
    expect((await logged('failed')).reason).to.include('EISDIR');
    rmdirSync(journalFile(host));
    expect((await post(anAlert())).body).to.include({ received: 1 });
    await logged('diagnosed');
  });

  it('takes the repeat of an alert whose diagnosis failed', async () => {
    const { post, ordered, logged } = await start({ held: true });
    await post(anAlert());
    (await ordered(1)).finish({ action: 'failed', reason: 'It crashed.' });
    expect((await logged('failed')).reason).to.equal('It crashed.');
    expect((await post(anAlert())).body).to.include({ received: 1 });
  });

  it("ends a fault only after its own diagnosis, and without waiting for others'", async () => {
    const subscribers: Hooks['subscribers'] = () => [
      { id: 'incidents', event: 'fault.ended', handle: ({ key }) => ({ incidentId: key }) },
    ];
    const settings = { open_incident: true, max_concurrent: 1 };
    const { post, ordered, logged, events } = await start({ held: true, settings, hooks: { subscribers } });
    await post(aGroup(anAlert('Brief'), resolved(anAlert('Brief')), resolved(anAlert('Earlier'))));
    expect((await logged('resolved')).alert).to.equal('Earlier');
    const order = await ordered(1);
    expect(events('resolved')).to.have.length(1);
    order.finish();
    expect(await logged('resolved', 2)).to.include({
      alert: 'Brief',
      incident: `alert:${anAlert('Brief').fingerprint}`,
    });
  });
});
