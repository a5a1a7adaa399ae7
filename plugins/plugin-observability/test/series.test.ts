import { expect } from 'chai';
import fc from 'fast-check';
import { sparkline } from '../src/series/sparkline.ts';
import { summarise } from '../src/series/summary.ts';

const pointsOf = (valueAt, length = 120) => Array.from({ length }, (_, at) => ({ at, value: valueAt(at) }));
const summaryOf = (valueAt, length = 120) => summarise({ labels: {}, points: pointsOf(valueAt, length) });
const stepTimes = (valueAt, length = 120) => summaryOf(valueAt, length).steps.map(({ at }) => at);

/** Seeded, bell-shaped, between -1.5 and 1.5. */
function noise(seed) {
  const next = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  return () => next() + next() + next() - 1.5;
}

describe('the summary of a series', () => {
  it('dates a step in noise, wherever it is and whichever way it goes', () => {
    const cases = fc.tuple(
      fc.integer({ min: 1, max: 1e6 }),
      fc.integer({ min: 5, max: 117 }),
      fc.constantFrom(-40, 15, 900),
    );
    const property = fc.property(cases, ([seed, when, move]) => {
      const wobble = noise(seed);
      const times = stepTimes((at) => 50 + wobble() + (at >= when ? move : 0));
      expect(times).to.have.length(1);
      expect(times[0]).to.be.closeTo(when, 1);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('dates a step that a rate drew out, both ends of an outage, and a step in few points', () => {
    expect(stepTimes((at) => 1 + 5 * Math.max(0, Math.min(10, at - 59)))).to.deep.equal([60]);
    expect(stepTimes((at) => (at >= 40 && at < 70 ? 0 : 1))).to.deep.equal([40, 70]);
    expect(stepTimes((at) => (at < 4 ? 1 : 9), 8)).to.deep.equal([4]);
  });

  it('sees no step in noise, a slope, a spike, a curve or a wave', () => {
    for (let seed = 1; seed <= 100; seed++) {
      const wobble = noise(seed);
      expect(summaryOf(() => 5 + wobble())).to.deep.include({ trend: 'steady', steps: [] });
      expect(summaryOf((at) => 200 - at + wobble())).to.deep.include({ trend: 'falling', steps: [] });
    }
    expect(summaryOf((at) => (at === 30 ? 99 : 1))).to.deep.include({ steps: [], max: { at: 30, value: 99 } });
    expect(summaryOf((at) => 1.05 ** at)).to.deep.include({ trend: 'rising', steps: [] });
    expect(summaryOf((at) => Math.sin(at / 4))).to.deep.include({ trend: 'swinging', steps: [] });
  });

  it('takes any numbers, and leaves out those that are not finite', () => {
    const property = fc.property(fc.array(fc.double(), { maxLength: 40 }), (values) => {
      const finite = values.filter(Number.isFinite);
      const summary = summaryOf((at) => values[at], values.length);
      expect(summary?.max.value === Math.max(...finite)).to.equal(finite.length > 0);
      expect(summary?.steps.filter(({ at }) => !Number.isFinite(at)) ?? []).to.deep.equal([]);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('draws a spike that falls between columns, and leaves missing data blank', () => {
    const points = pointsOf((at) => (at === 31 ? 9 : 1), 60);
    expect(sparkline(points, { from: 0, to: 120 }, 9)).to.equal('▁▁█▁▁    ');
  });

  it('draws no rounding error', () => {
    const points = [0.3, 0.1 + 0.2, 0.3].map((value, at) => ({ at, value }));
    expect(sparkline(points, { from: 0, to: 2 }, 3)).to.equal('▁▁▁');
  });
});
