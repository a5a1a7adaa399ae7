import { digestText } from '@aic/engine/digest/digester';
import { explainOffline } from '@aic/engine/explain/explain-offline';
import { exampleRecord } from '@aic/engine/testing/error-rule-examples';
import { exampleHome } from '@aic/test-kit/error-rule-examples';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';

const CAT = 'cat: ntoes.txt: No such file or directory';
const LS = "ls: cannot access 'out': No such file or directory";

function explain(script, output = CAT, command = './ci.sh') {
  const example = { command, output, files: { 'ci.sh*': `#!/bin/bash\n${script}\n`, 'notes.txt': '' } };
  const scratch = exampleHome(example);
  const record = exampleRecord(example, scratch.cwd);
  return explainOffline(scratchEngine(scratch, []), { record, digest: digestText(output) });
}

describe('an error that a script went on after', () => {
  it('is not blamed for a silent failure, whose step is named', async () => {
    expect(await explain('cat ntoes.txt\ngrep -q 2.0 VERSION')).to.deep.include({
      source: 'digest',
      cause: `The script exited with 1 at its last step, \`grep -q 2.0 VERSION\`, which printed no error. It had gone on after: ${CAT}`,
      fixes: [],
    });
  });

  it('names no step where any of them may have ended the script', async () => {
    const { cause } = await explain('set -e\ncat ntoes.txt || true\ntest -f a\ntest -f b');
    expect(cause).to.include('at a step which printed no error');
  });

  it('is recognised in a function, a loop and a condition', async () => {
    for (const [script, output] of [
      ['show() { cat ntoes.txt; echo; }\nshow\ntest -f a', CAT],
      ['set -e\nfor n in 1; do cat ntoes.txt || echo no such notes today; done\ntest -f a', CAT],
      ['set -e\nif [ $A = b ]; then :; fi\n[ -d a ]', './ci.sh: line 3: [: =: unary operator expected'],
    ])
      expect((await explain(script, output)).cause).to.include('which printed no error');
  });

  it('is recognised in a typed line and in a package script', async () => {
    const steps = 'cat ntoes.txt; node check.js';
    for (const [command, output] of [
      [steps, CAT],
      ['npm run check', `> check\n> ${steps}\n\n${CAT}`],
    ])
      expect((await explain('', output, command)).cause).to.include('`node check.js`');
  });

  it("comes after another tool's error that ended the script", async () => {
    const { cause, evidence } = await explain('cat ntoes.txt\nls out', `${CAT}\n${LS}`);
    expect(cause).to.equal(`${LS}. Before that, the script had gone on after: ${CAT}`);
    expect(evidence.map(({ line }) => line)).to.eql([2, 1]);
  });

  it("comes after the error that the script's last word followed", async () => {
    const { cause } = await explain('cat ntoes.txt\nls out\necho Build failed; exit 1', `${CAT}\n${LS}\nBuild failed`);
    expect(cause).to.equal(`${LS}. Then: Build failed. Before that, the script had gone on after: ${CAT}`);
  });

  for (const [name, script, command] of [
    ['stops on errors', 'set -euo pipefail\ncat ntoes.txt\ntest -f a'],
    ['is run with -e', 'cat ntoes.txt\ntest -f a', 'bash -e ci.sh'],
    ['exits on that error', 'cat ntoes.txt || exit 1\ntest -f a'],
    ['exits in a function', 'die() { exit 1; }\nif ! cat ntoes.txt; then die; fi\ntest -f a'],
    ['counts its failures', 'cat ntoes.txt || bad=1\ntest -z "$bad"'],
    ['checks its status', 'cat ntoes.txt\n[ $? = 0 ] || exit 1\ntest -f a'],
    ['ends with that step', 'test -f a\ncat ntoes.txt'],
    ['uses what the step was to make', 'cat ntoes.txt > all.txt\ntest -s all.txt'],
  ])
    it(`keeps the blame in a script that ${name}`, async () =>
      expect((await explain(script, CAT, command)).ruleId).to.equal('path.missing'));
});
