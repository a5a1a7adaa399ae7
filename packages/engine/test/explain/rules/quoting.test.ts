import { execFileSync } from 'node:child_process';
import { lineEditor } from '@aic/engine/explain/rules/matching/line-editor';
import { parseLine } from '@aic/engine/explain/rules/matching/parse-line';
import { quote } from '@aic/engine/explain/rules/matching/quote';
import { needsPrograms } from '@aic/test-kit/needs';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';

const PIECES = [...'ab1 \'"\\$`;&|<>(){}[]*?~#!=%^,:@+é한', '$(echo x)', '%self', '=ls', "''", '\\\\', '{a,b}'];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));

function editor(text) {
  const line = parseLine(text, '/work', '/home/kim');
  const { command, pipelineStart } = line.stages.at(-1);
  return { ...lineEditor(line, pipelineStart), command };
}

describe('building fixes', () => {
  for (const shell of ['sh', 'bash', 'zsh', 'fish']) {
    it(`quotes any text so that ${shell} reads it as that one word, also inside sh -c`, function () {
      needsPrograms(this, shell);
      const values = fc.sample(hostile, { seed: 6, numRuns: 400 });
      const print = `printf '%s\\n' ${values.map(quote).join(' ')}`;
      const { cwd, env } = scratchHome();
      for (const line of [print, `sh -c ${quote(print)}`])
        expect(execFileSync(shell, ['-c', line], { cwd, env, encoding: 'utf8' }).split('\n')).to.eql([...values, '']);
    });
  }

  it('changes one word and leaves every other as it was', () => {
    const property = fc.property(fc.array(hostile, { minLength: 1, maxLength: 4 }), hostile, (words, value) => {
      const { command, rename } = editor(`A=1 tool ${words.map(quote).join('  ')} >out`);
      const edited = editor(rename(command.args[0], value)).command;
      expect(edited.args.map((word) => word.value)).to.eql([value, ...words.slice(1)]);
      expect([edited.assignments[0].value, edited.redirects[0].value]).to.eql(['A=1', 'out']);
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });

  it('parses any line without throwing', () => {
    fc.assert(
      fc.property(hostile, (text) => void expect(parseLine(text, '/', '/').stages).to.be.an('array')),
      { seed: 6, numRuns: 1000 },
    );
  });

  it('builds nothing from an option, a control character or a missing value', () => {
    const { command, rename, retryAfter, sh } = editor('git push orign');
    for (const value of ['--exec=x', 'a\nb', 'a\x1b[2K', 'a\u202eb', undefined]) {
      expect(retryAfter(sh`git fetch ${value}`)).to.equal(undefined);
      expect(sh`git fetch ${['a', value]}`).to.equal(undefined);
      expect(rename(command.args[1], value)).to.equal(undefined);
    }
  });

  it('puts a first step after any cd, and before the whole pipeline', () => {
    expect(editor('cd a && cat b | ./c # d').retryAfter('step')).to.equal('cd a && step && cat b | ./c # d');
  });

  it('edits inside the script of sh -c, unless the outer shell expands part of it', () => {
    const { command, rename } = editor(`bash -ec 'echo "$A" | gerp b' name`);
    expect(rename(command.name, 'grep')).to.equal(`bash -ec 'echo "$A" | grep b' name`);
    expect(editor('bash -c "gerp $A"').command.program).to.equal('bash');
  });
});
