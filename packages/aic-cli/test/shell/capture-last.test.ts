import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { runAic } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { expect } from 'chai';
import { runAgain } from '../../src/capture/run-again.ts';
import { installHooks } from '../../src/setup/install-hooks.ts';

const BUILD = '#!/bin/sh\necho run >>runs\necho "error: the widget is bent" >&2\nexit 3\n';

describe('aic capture-last', () => {
  const start = shellStarter(afterEach);

  function inHookMode(name, rc = '') {
    const scratch = shellHome(name, rc);
    scratch.write('app/build', BUILD, 0o755);
    installHooks(scratch, name, 'hook-mode');
    return start(scratch, [name], { SHELL: '/bin/sh' });
  }
  const runs = ({ scratch }) => readFileSync(join(scratch.cwd, 'app/runs'), 'utf8').split('\n').length - 1;

  it('is offered when output is missing, and runs the command only on a yes', async () => {
    const shell = await inHookMode('bash');
    await shell.run('cd app; ./build');
    expect(await shell.run('aic')).to.match(/output was not captured[^]*aic capture-last/);
    expect(await shell.run('aic capture-last 2>&1 | cat')).to.include('Add --yes');
    shell.type('aic capture-last\r');
    await shell.shows(/\[y\/N\] ?$/);
    await shell.press('\r');
    expect(runs(shell)).to.equal(1);

    shell.type('aic capture-last; echo status $?\r');
    await shell.shows(/\[y\/N\] ?$/);
    await shell.press('y\r');
    expect(runs(shell)).to.equal(2);
    expect(shell.text).to.match(/✗ cd app; \.\/build \(exit 3\)[^]*1 │ error: the widget is bent[^]*status 0/);
    expect(JSON.parse(await shell.run('aic last --json | cat'))).to.deep.include({
      command: 'cd app; ./build',
      capture_mode: 'ExplicitCapture',
      output_lines: ['error: the widget is bent'],
    });
  });

  it('runs it in the language of the shell that it was typed into', async function () {
    needsPrograms(this, 'fish');
    const shell = await inHookMode('fish');
    await shell.run('cd (echo app); and ./build');
    expect(await shell.run('aic capture-last --yes')).to.include('1 │ error: the widget is bent');
  });

  it('does not blame a missing program for an alias', async () => {
    const shell = await inHookMode('bash', 'alias mine=app/build');
    expect(await shell.run('mine', 'aic capture-last --yes'))
      .to.match(/lacks an alias/)
      .and.not.include('Cause');
  });

  it('refuses a dangerous command with exit code 2, even with --yes', async () => {
    const scratch = scratchHome();
    scratch.writeConfig('[policy]\ndeny = ["touch"]\n');
    await runAic(scratch, [], { input: 'error\n', env: { AIC_COMMAND: 'touch ran' } });
    const { code, stderr } = await runAic(scratch, ['capture-last', '--yes']);
    expect([code, existsSync(join(scratch.cwd, 'ran'))]).to.deep.equal([2, false]);
    expect(stderr).to.include('dangerous command again: touch ran');
  });

  for (const [cause, facts] of Object.entries({
    'is not known': { command: null },
    'held a secret': { command: 'true --password=[REDACTED:password]' },
    'too long': { command: `true ${'x'.repeat(9000)}` },
    'is gone': { command: 'true', cwd: '/no/such/folder' },
  })) {
    it(`does not run what would be another command: ${cause}`, async () => {
      const error = await runAgain(scratchEngine(scratchHome()), facts, { yes: true }).catch((thrown) => thrown);
      expect(error.message).to.include(cause);
    });
  }
});
