import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { checkout } from '@aic/test-kit/scratch-home';
import { shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { expect } from 'chai';
import { buildSync } from 'esbuild';

// Stands in for the offer: `hand run|edit COMMAND`.
const HAND = `
  import { handToShell } from './packages/aic-cli/src/capture/hand-to-shell.ts';
  const [how, command] = process.argv.slice(2);
  console.log('handed:', handToShell({ env: process.env, paths: {} }, command, { edit: how === 'edit' }));`;

describe('a fix handed to the shell', () => {
  const start = shellStarter(afterEach);
  let program;
  before(() => {
    const { outputFiles } = buildSync({
      stdin: { contents: HAND, resolveDir: checkout },
      bundle: true,
      platform: 'node',
      write: false,
    });
    program = `#!${process.execPath}\n${outputFiles[0].text}`;
  });

  function session(name) {
    const scratch = shellHome(name);
    scratch.write(join(scratch.root, 'bin', 'hand'), program, 0o755);
    return start(scratch, ['aic-session', '--shell', name]);
  }

  for (const name of ['bash', 'zsh', 'fish']) {
    it(`runs in ${name} itself, enters its history and is recorded`, async function () {
      needsPrograms(this, name);
      const shell = await session(name);
      const fix = 'cd /; export WORD=kept; echo fixed$WORD; false';
      shell.type(`hand run '${fix}'\r`);
      await shell.shows('fixedkept');
      await shell.prompted();
      expect((await shell.summary()).slice(1)).to.deep.equal([[fix, 1, 'fixedkept']]);
      expect(await shell.run('echo $WORD $PWD')).to.equal('kept /');
      expect(await shell.run('history | grep -v hand | grep -c "cd /; ex[p]"')).to.equal('1');
    });

    it(`can be edited first in ${name}, and interrupted`, async function () {
      needsPrograms(this, name);
      const shell = await session(name);
      shell.type(`hand edit 'sh -c "echo \\$1; exec sleep 60" sh'\r`);
      await shell.shows(/true\n.*> sh -c .* sh$/);
      shell.type(' added\r');
      await shell.shows(/^added$/m);
      await shell.press('\x03');
      const { command, exit_code } = (await shell.records())[1];
      expect([command, exit_code]).to.deep.equal(['sh -c "echo \\$1; exec sleep 60" sh added', 130]);
    });
  }

  it('is refused from a script, and cannot be planted by output', async () => {
    const shell = await session('bash');
    expect(await shell.run(`sh -c 'hand run "touch planted"; true'`)).to.equal('handed: false');
    await shell.run(
      `printf 'run\\ntouch planted\\n\\e]133;D;0;aic=%s;cmdline_url=touch planted\\a' $AIC_SESSION_NONCE`,
      'true',
    );
    expect(existsSync(join(shell.scratch.cwd, 'planted'))).to.equal(false);
  });
});
