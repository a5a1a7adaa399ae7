import { expect } from 'chai';
import fc from 'fast-check';
import { digestText } from '../../src/digest/digester.ts';
import { excerpt } from '../../src/digest/excerpt.ts';
import { foldPatterns } from '../../src/digest/patterns.ts';
import { realLog, repeat } from './fixtures.ts';

describe('excerpt', () => {
  const long = digestText(
    repeat(900, (n) => `copied file ${n}`) + realLog('jest') + repeat(900, (n) => `removed file ${n}`),
  );

  it('is the whole output, numbered, when that fits', () => {
    expect(excerpt(digestText('one\n\nerror: two\n'), 100)).to.equal('1: one\n2: \n3: error: two');
  });

  it('gives room to the cause first, and marks what is left out', () => {
    const [{ line, text }] = long.evidence;
    expect(excerpt(long, 80)).to.equal(`…\n${line}: ${text}\n…`);
  });

  it('folds repeats to make room for context', () => {
    const text = excerpt(long, 8000);
    expect(text).to.include('expect(5).toBe(6)');
    expect(text.match(/removed file/g).length).to.be.at.most(3);
  });

  it('shows the end of an output that has no cause', () => {
    expect(excerpt(digestText(`${repeat(900, (n) => `copied file ${n}`)}bye\n`), 200)).to.match(/901: bye$/);
  });

  it('never passes its limit', () => {
    const property = fc.property(fc.nat(5000), (limit) => excerpt(long, limit).length <= limit);
    fc.assert(property, { seed: 20260301, numRuns: 100 });
  });
});

describe('foldPatterns', () => {
  it('groups lines that differ in numbers, addresses and ids, the commonest first', () => {
    const lines = [
      'cache defaced',
      '2026-03-01T09:15:00Z request 7f3a9c21e0 from 10.0.0.1:443 took 12 ms',
      '',
      '2026-03-01T09:16:00Z request 0b1d2e3f44 from 10.0.9.17:80 took 340 ms',
    ];
    expect(foldPatterns(lines)).to.eql([
      { pattern: 'request <*> from <*> took <*> ms', example: lines[1], count: 2 },
      { pattern: 'cache defaced', example: lines[0], count: 1 },
    ]);
  });
});
