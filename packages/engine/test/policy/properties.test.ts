import { execFileSync } from 'node:child_process';
import { classify } from '@aic/engine/policy/classify';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';
import { labelledLines } from './labelled-lines.ts';

const SEEDED = { seed: 20260301, numRuns: 300 };
const STRICTNESS = ['safe', 'confirm', 'unknown', 'dangerous'];
const SYNTAX = String.raw`' " \ $ ( ) { } [ ] < > | & ; # ~ * ? = , - -- $( $' <<E .. / cat sed awk git env x`;

const isSimple = (line) => !/[#&;<|\\]|^(?:cd|time) /.test(line);
const reader = fc.constantFrom(...labelledLines('read-only').filter(isSimple));
const other = fc.constantFrom(...labelledLines('not-safe').filter(isSimple));
const noise = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...SYNTAX.split(' '), ' ', ' ', '\n', '`'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  ),
  maxLength: 30,
});

/** The ways to write a word that a shell reads as that word. */
const spellingsOf = (word) =>
  fc
    .tuple(...[...word].map((letter) => fc.constantFrom(letter, letter, `'${letter}'`, `"${letter}"`, `\\${letter}`)))
    .map((letters) => letters.join(''));

describe('the classifier, on any line', () => {
  const scratch = scratchHome();
  for (const file of ['a.log', 'b.log', 'c d.txt', '.hidden', 'sub/e.log', '.env']) scratch.write(file, '');
  const context = scratchEngine(scratch);
  const tierOf = (line) => classify(line, context).tier;
  const rankOf = (line) => STRICTNESS.indexOf(tierOf(line));

  it('gives a tier and a reason, and never throws', () => {
    const property = fc.property(fc.oneof(reader, fc.constant('')), noise, (start, rest) => {
      const { tier, reason } = classify(`${start} ${rest}`, context);
      expect(tier).to.be.oneOf(STRICTNESS);
      expect(reason).to.match(/\S/);
    });
    fc.assert(property, { ...SEEDED, numRuns: 1000 });
  });

  it('lets the strictest stage decide, wherever it stands', () => {
    const operator = fc.constantFrom(' | ', ' && ', ' || ', '; ', '\n');
    const property = fc.property(reader, other, operator, (harmless, line, join) => {
      expect(rankOf(harmless + join + line)).to.be.above(0);
      expect(rankOf(line + join + harmless)).to.be.at.least(rankOf(line));
    });
    fc.assert(property, SEEDED);
  });

  it('sees through wrappers', () => {
    const wrapper = fc.constantFrom('env', 'env LC_ALL=C', 'command', 'timeout 5', 'nice -n 5', 'watch -n1', 'xargs');
    const property = fc.property(fc.array(wrapper, { minLength: 1, maxLength: 3 }), other, (wrappers, line) => {
      expect(tierOf(`${wrappers.join(' ')} ${line}`)).not.to.equal('safe');
    });
    fc.assert(property, SEEDED);
  });

  it('finds a secret however its path is written', () => {
    const path = fc.constantFrom('.env', './sub/../.env', '/etc/shadow', '/etc//./shadow', '../home/.ssh/config');
    const program = fc.constantFrom('cat', 'head -n1', 'grep x', 'sed -n p', 'awk 1', 'jq .', 'sort --', 'wc -l <');
    const property = fc.property(program, path.chain(spellingsOf), (start, word) => {
      expect(tierOf(`${start} ${word}`)).to.equal('dangerous');
    });
    fc.assert(property, SEEDED);
  });

  it('expands the words of a safe line as bash does', () => {
    const part = fc.constantFrom(
      ...String.raw`a .log * ? [ab] [!a] {a,b} {1..3} '*' "?" \* '' "a'b" sub/ ~/ , '{' \  "\\"`.split(/(?<!\\) /),
    );
    const word = fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(''));
    const accepted = fc
      .sample(word, SEEDED)
      .map((text) => ({ line: `printf '<%s>' start ${text}`, text }))
      .map(({ line, text }) => ({ line, text, verdict: classify(line, context) }))
      .filter(({ verdict }) => verdict.tier === 'safe');
    const script = accepted.map(({ line }) => `${line}; echo`).join('\n');
    const options = { cwd: scratch.cwd, env: scratch.env, encoding: 'utf8', input: script } as const;
    const printed = execFileSync('bash', ['--norc'], options).split('\n');

    expect(accepted.length).to.be.above(200);
    for (const [index, { text, verdict }] of accepted.entries()) {
      const words = verdict.pipelines[0].stages[0].argv.slice(2);
      expect(words.map((value) => `<${value}>`).join(''), text).to.equal(printed[index]);
    }
  });

  it('refuses lines that are made to be costly', () => {
    const lines = [
      `echo ${'{a,b}'.repeat(200)}`,
      'echo {1..999999999}',
      `echo ${'$('.repeat(2000)}`,
      '('.repeat(4000),
      `${'env '.repeat(1000)}ls`,
      `${'xargs '.repeat(600)}ls`,
      `cat ${'x '.repeat(100_000)}`,
    ];
    for (const line of lines) expect(tierOf(line), line.slice(0, 20)).to.be.oneOf(['unknown', 'dangerous']);
  });
});
