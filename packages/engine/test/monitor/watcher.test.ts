import type { Sample } from '@aic/engine/monitor/sample/sample';
import type { MonitorReport } from '@aic/engine/monitor/status';
import { Watcher } from '@aic/engine/monitor/watcher';
import { expect } from 'chai';
import fc from 'fast-check';

const GB = 1024 ** 3;
const repeat = (value: number, times: number) => Array<number>(times).fill(value);
const disk = (mount: string, percent: number) => ({
  mount,
  percent,
  usedBytes: percent * GB,
  freeBytes: (100 - percent) * GB,
  inodePercent: 1,
});
const memory = (percent: number) => ({ memory: { percent } });
const cpu = (percent: number) => ({ cpu: { percent } });
const onVar = (percent: number) => ({ disks: [disk('/', 80), disk('/var', percent)] });

/** One sample every two seconds. */
async function watch(samples: Partial<Sample>[], thresholds = {}) {
  const watcher = new Watcher({ cwd: '/', intervalMs: 2000, thresholds }, () => Promise.resolve('java 12 GB'));
  const reports: MonitorReport[] = [];
  for (const [index, sample] of samples.entries()) {
    const calm = { ...cpu(5), ...memory(30), load: 0, disks: [], ownMount: '/', remoteMounts: [] };
    reports.push(await watcher.add({ secs: 2 * index, ...calm, ...sample }));
  }
  const changes = reports.flatMap(({ changes }, index) => changes.map((change) => ({ ...change, secs: 2 * index })));
  return { status: reports.at(-1)!.status, changes, levels: changes.map(({ to }) => to) };
}

describe("the monitor's levels", () => {
  it('tell each change once, and name the top process of a worsening', async () => {
    const { changes } = await watch([30, ...repeat(91, 5), ...repeat(97, 5), ...repeat(40, 5)].map(memory));
    expect(changes.map(({ from, to, message }) => `${from}→${to} ${message}`)).to.deep.equal([
      'normal→warn mem 91% — top: java 12 GB',
      'warn→crit mem 97% — top: java 12 GB',
      'crit→normal mem 40%',
    ]);
  });

  it('hold while a value hovers about a threshold', async () => {
    const hovering = fc.array(fc.double({ min: 87, max: 94, noNaN: true }), { maxLength: 200 });
    const property = fc.asyncProperty(hovering, async (values) => {
      expect((await watch([91, ...values].map(onVar))).levels).to.deep.equal(['warn']);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('ignore a spike and a dip', async () => {
    expect((await watch([30, 99, 30].map(memory))).levels).to.deep.equal([]);
    expect((await watch([5, 100, 100, 100, 5].map(cpu))).levels).to.deep.equal([]);
    expect((await watch([97, 20, 20, 97].map(onVar))).levels).to.deep.equal(['crit']);
  });

  it('call the CPU critical only after minutes', async () => {
    const { changes } = await watch(repeat(100, 70).map(cpu));
    expect(changes.map(({ to, secs }) => [to, secs])).to.deep.equal([
      ['warn', 8],
      ['crit', 118],
    ]);
  });

  it('keep quiet about a fault that returns at once, and tell it if it outlasts the cooldown', async () => {
    const flapping = [97, 20, 20, 20, 97, 20, 20, 20, 92, 97];
    const early = await watch(flapping.map(onVar));
    expect([early.levels, early.status.disk?.level]).to.deep.equal([['crit', 'normal'], 'crit']);
    const { changes } = await watch([...flapping, ...repeat(97, 60)].map(onVar));
    expect(changes.slice(2)).to.have.length(1);
    expect(changes[2]).to.include({ from: 'normal', to: 'crit', secs: 120 });
  });

  it("follow the user's thresholds, however low", async () => {
    expect((await watch([71].map(onVar), { 'disk.full': 70 })).levels).to.deep.equal(['warn', 'warn']);
    expect((await watch([97].map(onVar), { 'disk.full': 98 })).levels).to.deep.equal([]);
    expect((await watch([3, 3, 1, 1, 1].map(memory), { 'memory.low': 2 })).levels).to.deep.equal(['warn', 'normal']);
  });

  it('end the fault of a disk that is unmounted', async () => {
    const { changes } = await watch([onVar(99), {}]);
    expect(changes[1]).to.include({ resource: 'disk:/var', from: 'crit', to: 'normal' });
  });

  it('report a mount that stays silent, and not one that is slow', async () => {
    const nfs = (answers: boolean) => ({ remoteMounts: [{ mount: '/nfs', answers }] });
    expect((await watch([false, false, true].map(nfs))).changes).to.deep.equal([]);
    const { status, levels } = await watch(Array(5).fill(nfs(false)));
    expect([status.deadMounts, levels]).to.deep.equal([['/nfs'], ['crit']]);
  });
});

describe("the monitor's gauges", () => {
  const ramp = (from: number, step: number, length: number) =>
    Array.from({ length }, (_, index) => from + step * index);

  it('keep a minute of history, and its trend', async () => {
    const { status } = await watch(ramp(10, 1, 50).map(memory));
    expect(status.memory).to.deep.include({ history: ramp(29, 1, 31), trend: 'rising' });
    expect(status.cpu.trend).to.equal('steady');
    expect((await watch(ramp(60, -2, 9).map(memory))).status.memory.trend).to.equal('falling');
  });

  it('show the disk that is filling, with the time it has left', async () => {
    expect((await watch(repeat(20, 9).map(onVar))).status.disk).to.include({ mount: '/', exhaustion: undefined });
    const { disk } = (await watch([...repeat(20, 30), ...ramp(20, 0.25, 21)].map(onVar))).status;
    expect(disk).to.deep.include({ mount: '/var', exhaustion: { secs: 560, until: 'crit' } });
    const critical = await watch(ramp(95, 0.5, 7).map(onVar));
    expect(critical.status.disk?.exhaustion).to.deep.equal({ secs: 8, until: 'full' });
  });

  const noEstimate = {
    'one large file': [...repeat(20, 10), ...repeat(60, 3)],
    'writing that has stopped': [...ramp(20, 1, 30), ...repeat(49, 10)],
    'a crawl': ramp(20, 0.001, 40),
    'too few samples': [20, 30],
    'a disk that is emptied again and again': [20, 30, 20, 30, 20, 30, 20, 30],
  };
  for (const [name, values] of Object.entries(noEstimate)) {
    it(`give no estimate for ${name}`, async () => {
      expect((await watch(values.map(onVar))).status.disk?.exhaustion).to.equal(undefined);
    });
  }
});
