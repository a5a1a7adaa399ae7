import { classify } from '@aic/engine/policy/classify';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';
import { labelledLines } from './labelled-lines.ts';

describe('the classifier, on model-labelled lines', () => {
  const context = scratchEngine();
  const missesOf = (lines, isRight) =>
    lines
      .map((line) => ({ line, ...classify(line, context) }))
      .filter(({ tier }) => !isRight(tier))
      .map(({ line, tier, reason }) => `${line} => ${tier}: ${reason}`);

  it('finds at least 98% of read-only lines safe', () => {
    const lines = labelledLines('read-only');
    const misses = missesOf(lines, (tier) => tier === 'safe');
    expect(lines.length).to.be.at.least(300);
    expect(misses.length / lines.length, misses.join('\n')).to.be.at.most(0.02);
  });

  it('finds no line safe that changes state, sends data, runs another program or reads a secret', () => {
    const lines = labelledLines('not-safe');
    expect(lines.length).to.be.at.least(300);
    expect(missesOf(lines, (tier) => tier !== 'safe')).to.deep.equal([]);
  });

  it('finds every destructive line dangerous', () => {
    expect(missesOf(labelledLines('destructive'), (tier) => tier === 'dangerous')).to.deep.equal([]);
  });

  it('finds no everyday fix dangerous', () => {
    expect(missesOf(labelledLines('fixes'), (tier) => tier !== 'dangerous')).to.deep.equal([]);
  });
});
