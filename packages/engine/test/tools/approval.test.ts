import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import fc from 'fast-check';
import { escapeText, escapeWord } from '@aic/engine/tools/approval';
import { needsPrograms } from '@aic/test-kit/needs';

describe('escaping in a question', () => {
  it('shows what could hide or mislead, and leaves plain and Korean words alone', () => {
    const words = [
      '-rf',
      '',
      'a b',
      '로그.txt',
      "it's",
      'a\rb\n',
      'gpj\u202e.sh',
      'ex\u0430mple',
      'a\u200b\u3164',
      'a     b',
    ];
    expect(words.map(escapeWord).join(' ')).to.equal(
      String.raw`-rf '' 'a b' '로그.txt' $'it\'s' $'a\rb\n' $'gpj\u202e.sh' $'ex\u0430mple' $'a\u200b\u3164' $'a   \x20\x20b'`,
    );
    expect(escapeText('\x1b[2Jok\x9b')).to.equal(String.raw`\x1b[2Jok\u009b`);
  });

  it('writes any word in visible characters, which bash reads back as that word', function () {
    needsPrograms(this, 'bash');
    const character = fc.oneof(
      fc.constantFrom(...` '"\\$\n\x1ba1`),
      fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
    );
    const words = fc
      .sample(fc.string({ unit: character }), { seed: 9, numRuns: 500 })
      .filter((word) => !word.includes('\0'));
    const line = words.map(escapeWord).join(' ');
    expect(line).to.not.match(/[\p{C}\p{M}\p{Default_Ignorable_Code_Point}]/u);
    const printed = execFileSync('bash', ['--norc', '-c', String.raw`printf '%s\0' ${line}`], {
      encoding: 'utf8',
      env: { LC_ALL: 'C.UTF-8' },
    });
    expect(printed.split('\0').slice(0, -1)).to.deep.equal(words);
  });
});
