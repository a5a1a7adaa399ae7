import { aDisk, somePorts } from '@aic/engine/diagnostics/rules/example-facts';
import { expect } from 'chai';
import { chooseSnapshots, type Period } from '../src/compare/choose.ts';
import { compareSnapshots } from '../src/compare/compare-snapshots.ts';
import { localTime } from '../src/local-time.ts';
import { saveSnapshot } from '../src/store/write.ts';
import { ago, aSnapshot, failureOf, snapshotHome } from './snapshot-home.ts';

const { signal } = new AbortController();

describe('choosing snapshots', () => {
  const home = snapshotHome();
  const times = { a: ago(90), b: ago(60), c: ago(30), d: ago(5) };
  before(() => home.seed(...Object.entries(times).map(([memo, captured_at]) => aSnapshot({ memo, captured_at }))));

  const periods: [string, Period, string][] = [
    ['no time', {}, 'c d'],
    ['a duration', { from: '45m' }, 'b now'],
    ['two durations', { from: '70m', to: '10m' }, 'a c'],
    ['exact times', { from: times.b, to: times.d }, 'b d'],
    ['times of day', { from: localTime(times.b).slice(11, 16), to: localTime(times.c).slice(11, 16) }, 'b c'],
    ['times as the list prints them', { from: localTime(times.b), to: localTime(times.c) }, 'b c'],
    ['an end alone', { to: '45m' }, 'a b'],
    ['now alone', { to: 'now' }, 'd now'],
  ];
  for (const [name, period, expected] of periods) {
    it(`takes ${name}`, () => {
      const { earlier, later, caveat } = chooseSnapshots(home.host, period);
      expect([`${earlier.memo} ${later === 'now' ? later : later.memo}`, caveat]).to.deep.equal([expected, undefined]);
    });
  }

  it('says so when it has to start later than asked', () => {
    const { earlier, caveat } = chooseSnapshots(home.host, { from: '7d' });
    expect([earlier.memo, caveat]).to.deep.equal(['a', 'No snapshot is that old, so this starts from the oldest.']);
  });

  it('refuses what it cannot answer, and never calls that no change', async () => {
    const codeOf = async (period: Period, { host } = home) =>
      (await failureOf(() => chooseSnapshots(host, period))).code;
    expect(await codeOf({ from: '10m', to: '70m' })).to.equal('usage.time');
    expect(await codeOf({ from: 'yesterday' })).to.equal('usage.time');
    expect(await codeOf({ from: '2026-02-30 09:00' })).to.equal('usage.time');
    expect(await codeOf({ from: '50m', to: '40m' })).to.equal('snapshot.too-few');
    expect(await codeOf({ to: '7d' })).to.equal('snapshot.too-few');
    expect(await codeOf({}, snapshotHome())).to.equal('snapshot.none');
  });
});

describe('comparing snapshots', () => {
  const listening = (address: string) => somePorts({ listeners: [{ protocol: 'tcp', address, port: 5432 }] });

  it('shows the addresses that the file hides', async () => {
    const { host, text } = snapshotHome();
    await saveSnapshot(host, aSnapshot({ captured_at: ago(5), facts: { ports: listening('10.1.2.3') } }));
    await saveSnapshot(host, aSnapshot({ facts: { ports: somePorts() } }));
    const { changes, report } = await compareSnapshots(host, {}, signal);
    expect(changes[0]).to.include({ kind: 'listener.removed', subject: '10.1.2.3:5432' });
    expect(report).to.contain('10.1.2.3:5432');
    expect(text()).not.to.contain('10.1.2.3');
  });

  it('compares as text where one has no facts', async () => {
    const { host, seed } = snapshotHome();
    seed(
      aSnapshot({ captured_at: ago(5), body: '## host\nweb-1  up\n## ports\n:22\n:80\n' }),
      aSnapshot({ body: '## host\nweb-1 up\n## ports\n:22\n:443\x1b[2J\n', facts: {} }),
    );
    const { changes, report } = await compareSnapshots(host, {}, signal);
    expect(changes.map(({ kind, subject, detail }) => `${kind} ${subject} ${detail}`)).to.deep.equal([
      'text.removed ports :80',
      'text.added ports :443',
    ]);
    expect(report).to.match(/Compared as text.*\n\n## ports\n- :80\n\+ :443$/);
  });

  it('gives the timeline its changes, alerts and metrics', async () => {
    const { host, seed } = snapshotHome();
    const alert = { resource: 'disk:/var', from: 'normal', to: 'crit', message: 'disk /var 97%' } as const;
    seed(
      aSnapshot({ captured_at: ago(300) }),
      aSnapshot({ captured_at: ago(90), facts: { disk: aDisk(40) } }),
      aSnapshot({ captured_at: ago(20), facts: { disk: aDisk(97) }, kind: 'alert', alert }),
      aSnapshot({ captured_at: ago(1), facts: { disk: aDisk(10) } }),
    );
    const entries = await host.timeline({ from: new Date(ago(60)), to: new Date(ago(10)) });
    expect(entries.map(({ title }) => title)).to.deep.equal([
      'disk.grew /var: +57 GB, 40% → 97% full, 3 GB free',
      'crit: disk /var 97%',
      'alert snapshot',
    ]);
    expect(entries[2]?.metrics).to.deep.equal({ 'disk /var %': 97 });
  });
});
