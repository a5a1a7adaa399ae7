import { expect } from 'chai';
import { Digester, digestLines, digestText } from '../../src/digest/digester.ts';
import { excerpt } from '../../src/digest/excerpt.ts';
import { realLog, repeat } from './fixtures.ts';

const word = (n) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

const LOOK_ALIKES = {
  warnings: (n) => `${word(n)}.c:${n}:1: warning: unused variable 'error'\n  ${n} | int error = fail("error: x");`,
  'passing tests': (n) => `TypeError: ${word(n)} is not a function\n  ✓ reports an error for ${word(n)}`,
  'ignored recipes': (n) => `rm: cannot remove '${word(n)}': No such file or directory\nmake: [x] Error 1 (ignored)`,
  retries: (n) => `curl: (56) Connection reset by peer\nRetrying in ${n} s\nSaved ${word(n)}.tar`,
  'routine log records': (n) => `2026-03-01 09:15:00 ERROR request ${n} failed`,
  probes: (n) => `checking for ${word(n)}_error... failed`,
};
const NEEDLES = ['make-parallel', 'python-chained', 'jest', 'go-panic', 'java-caused-by', 'npm-not-found', 'pytest'];

describe('a cause in a long log', () => {
  const noise = repeat(6000, (n) => `[${n}] copied ${word(n)}.o to the cache`);

  for (const [kind, lookAlike] of Object.entries(LOOK_ALIKES)) {
    it(`is found after thousands of ${kind}, and again from the kept lines`, () => {
      const before = repeat(2500, lookAlike);
      const offset = before.split('\n').length - 1;
      for (const name of NEEDLES) {
        const [alone] = digestText(realLog(name)).evidence;
        const digest = digestText(before + realLog(name) + noise);
        expect(digest.evidence[0], name).to.eql({ line: alone.line + offset, text: alone.text });
        expect(digest.truncated).to.equal(true);
        expect(digest.lines.length).to.be.at.most(400);
        expect(digestLines(digest.lines).evidence, name).to.eql(digest.evidence);
        expect(excerpt(digest, 2000), name).to.include(alone.text);
      }
    });
  }

  it('is the first of a cascade, in the step that failed', () => {
    const errors = (file) => repeat(5000, (n) => `${file}:${n + 1}:1: error: '${word(n)}' undeclared`);
    const log = `$ ./probe || true\n${errors('probe.c')}$ make\n${errors('main.c')}ERROR: Job failed: exit code 1\n`;
    expect(digestText(log).evidence[0]).to.eql({ line: 5003, text: "main.c:1:1: error: 'q' undeclared" });
  });

  it('is the one unusual record among routine ones', () => {
    const routine = repeat(20_000, (n) => (n % 50 ? `INFO served ${n}` : `ERROR request ${n} failed`));
    const { evidence } = digestText(`${routine}ERROR journal: write refused by /dev/sdb\n${routine}`);
    expect(evidence[0].line).to.equal(20_001);
  });

  it('is not made up from errors that the run outlived', () => {
    const digest = digestText(`${repeat(5000, LOOK_ALIKES['passing tests'])}  5000 passing (2s)\n${noise}`);
    expect(digest.cause).to.equal(undefined);
    expect(digestLines(digest.lines).cause).to.equal(undefined);
  });

  it('keeps its number after a million empty lines', () => {
    const digest = digestText(`${'\n'.repeat(1e6)}fatal: bad object HEAD\n${'\n'.repeat(1e6)}`);
    expect(digest.evidence).to.eql([{ line: 1_000_001, text: 'fatal: bad object HEAD' }]);
    expect(digest.totalLines).to.equal(2_000_001);
  });

  it('keeps its number after lines that the caller skipped', () => {
    const digester = new Digester();
    digester.write(Buffer.from('start\n'));
    digester.skipLines(10);
    digester.write(Buffer.from('fatal: bad object HEAD\n'));
    expect(digester.finish()).to.deep.include({
      truncated: true,
      evidence: [{ line: 12, text: 'fatal: bad object HEAD' }],
    });
  });
});
