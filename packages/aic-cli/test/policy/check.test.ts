import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

describe('aic policy check', () => {
  it('prints the tier, the rule and each stage', async () => {
    const { code, stdout } = await runAic(scratchHome(), [
      'policy',
      'check',
      '--json',
      '--',
      'kubectl get pods | wc -l',
    ]);
    const document = JSON.parse(stdout);
    expect(code).to.equal(0);
    expect(document).to.include({ schema_version: 1, tier: 'safe', rule_id: 'kubectl.get' });
    expect(document.stages).to.deep.equal([
      { argv: ['kubectl', 'get', 'pods'], grants: ['kubectl'], unconfined: false },
      { argv: ['wc', '-l'], grants: [], unconfined: false },
    ]);
  });

  it('takes a line as several words, and runs nothing', async () => {
    const scratch = scratchHome();
    const { code, stdout } = await runAic(scratch, ['policy', 'check', 'touch', 'a b']);
    expect(code).to.equal(0);
    expect(stdout).to.match(/^confirm: .*\n {2}touch 'a b' {2}\(confined \+ workspace-write\)\n$/);
    expect(existsSync(join(scratch.cwd, 'a b'))).to.equal(false);
  });

  it('answers each line of stdin with one, however the file was saved', async () => {
    const input = `\uFEFFdf -h\r\n\r\ncat .env\n${'x'.repeat(200_000)}\necho 'open\ntouch x`;
    const { code, stdout } = await runAic(scratchHome(), ['policy', 'check', '--stdin'], { input });
    const answers = stdout.trimEnd().split('\n');
    expect(code).to.equal(0);
    expect(answers.map((line) => JSON.parse(line).tier).join(' ')).to.equal(
      'safe unknown dangerous unknown unknown confirm',
    );
  });

  it('exits with 2 when it is given no line', async () => {
    const { code, stderr } = await runAic(scratchHome(), ['policy', 'check']);
    expect(code).to.equal(2);
    expect(stderr).to.include('There is no line to classify.');
  });
});
