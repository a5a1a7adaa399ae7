import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { launchd } from '@aic/engine/units/launchd';
import { systemd } from '@aic/engine/units/systemd';
import { unitEnvironment, type Unit } from '@aic/engine/units/unit';
import { needsPrograms } from '@aic/test-kit/needs';
import { runProgram } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const AWKWARD = `/a b/100%h/$HOME/"q"\\'<&>\nExecStop=/bin/false`;
const unitFor = (program: string): Unit => ({
  name: 'aicd',
  description: 'a test',
  argv: [program, AWKWARD],
  env: { PATH: AWKWARD },
});

describe('unit files', () => {
  it('pass systemd-analyze verify, whatever their paths hold', async function () {
    needsPrograms(this, 'systemd-analyze');
    const scratch = scratchHome();
    const program = join(dirname(scratch.write('my 50%s $dir/.keep', '')), 'node');
    symlinkSync(process.execPath, program);
    const text = systemd(scratchEngine(scratch)).render(unitFor(program));
    const file = scratch.write('aicd.service', text);
    const verified = await runProgram(scratch, ['systemd-analyze', 'verify', '--recursive-errors=no', file]);
    expect(verified).to.include({ code: 0, stderr: '' });
    expect(text).to.contain(String.raw` "/a b/100%%h/$$HOME/\"q\"\\'<&>\x0aExecStop=/bin/false"`);
    expect(text).to.contain(String.raw`Environment="PATH=/a b/100%%h/$HOME/\"q\"\\'<&>\x0a`);
  });

  it('keep text as text in a launchd agent', () => {
    const scratch = scratchHome();
    const [manager, unit] = [launchd(scratchEngine(scratch)), unitFor('/bin/node')];
    expect(manager.fileOf(unit)).to.equal(join(scratch.home, 'Library/LaunchAgents/aic.aicd.plist'));
    expect(manager.render(unit)).to.contain(`"q"\\'&lt;&amp;&gt;\n`).and.not.contain('<&>');
  });

  it("carry the user's folders, and no secret", () => {
    const scratch = scratchHome({ XDG_STATE_HOME: '/state', AIC_WEBHOOK_SECRET: 's', OPENAI_API_KEY: 'k' });
    expect(unitEnvironment(scratchEngine(scratch))).to.have.all.keys('PATH', 'XDG_STATE_HOME', 'XDG_RUNTIME_DIR');
  });
});
