import { parseDuration, parseTime } from '@aic/engine/config/durations';
import { expect } from 'chai';

describe('durations and times', () => {
  const now = new Date(2026, 2, 1, 9, 15);

  it('reads each unit', () => {
    expect(['30', '30s', '10m', '2h', '7d'].map(parseDuration)).to.deep.equal([30e3, 30e3, 600e3, 7200e3, 604_800e3]);
  });

  it('reads a clock time as the most recent, a duration as ago, and RFC 3339', () => {
    expect(parseTime('09:00', now)).to.deep.equal(new Date(2026, 2, 1, 9, 0));
    expect(parseTime('23:00', now)).to.deep.equal(new Date(2026, 1, 28, 23, 0));
    expect(parseTime('10m', now)).to.deep.equal(new Date(2026, 2, 1, 9, 5));
    expect(parseTime('2026-03-01T09:15:00.123456789+09:00').toISOString()).to.equal('2026-03-01T00:15:00.123Z');
  });

  it("reads local times as aic's own tables print them", () => {
    expect(parseTime('09:00:30', now)).to.deep.equal(new Date(2026, 2, 1, 9, 0, 30));
    expect(parseTime('2026-02-27 23:59:07')).to.deep.equal(new Date(2026, 1, 27, 23, 59, 7));
    expect(parseTime('2026-02-27T08:05')).to.deep.equal(new Date(2026, 1, 27, 8, 5));
  });

  it('refuses what is ambiguous or impossible', () => {
    for (const text of ['01/02/2026', '2026-02-30T00:00:00Z', '2026-02-30 10:00', '25:00', '-5m', ''])
      expect(() => parseTime(text)).to.throw('not a time');
    expect(() => parseDuration('1.5h')).to.throw('not a duration');
  });
});
