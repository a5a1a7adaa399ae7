import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { PROMPT, shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { expect } from 'chai';
import { installHooks } from '../../src/setup/install-hooks.ts';

describe('bare aic in a captured shell', () => {
  const start = shellStarter(afterEach);

  function session(name) {
    const scratch = shellHome(name);
    scratch.write('docs/page', '');
    installHooks(scratch, name, 'attach');
    return start(scratch, [name]);
  }

  async function offered(name) {
    const shell = await session(name);
    await shell.run('cd Docs');
    shell.type('aic\r');
    await shell.shows(/Fix: cd docs[^]*\[y\/N\] ?$/);
    return shell;
  }

  for (const name of ['bash', 'zsh', 'fish']) {
    it(`runs an accepted fix in ${name} itself, where it enters the history and is recorded`, async function () {
      needsPrograms(this, name);
      const shell = await offered(name);
      shell.type('y\r');
      await shell.recorded('cd docs');
      expect(shell.text).to.include('> cd docs');
      expect(await shell.run('echo $PWD')).to.equal(join(shell.scratch.cwd, 'docs'));
      expect(await shell.run('history | grep -c "cd do[c]s"')).to.equal('1');
    });

    it(`lets a fix be edited first in ${name}, and interrupted`, async function () {
      needsPrograms(this, name);
      const shell = await offered(name);
      shell.type('e\r');
      // fish suggests the slash.
      await shell.shows(/> cd docs\/?$/);
      const added = `; export WORD=kept; sh -c 'echo is$WORD; exec sleep 60'`;
      shell.type(`${added}\r`);
      await shell.shows(/^iskept$/m);
      await shell.press('\x03');
      expect((await shell.records()).at(-1)).to.include({ command: `cd docs${added}`, exit_code: 130 });
      expect(await shell.run('echo $WORD $PWD')).to.equal(`kept ${join(shell.scratch.cwd, 'docs')}`);
    });
  }

  it('explains the command before it, on the same line and again, and never itself', async () => {
    const shell = await session('bash');
    for (const line of ['false; aic', 'aic']) expect(await shell.run(line)).to.match(/^✗ false \(exit 1\)/);
  });

  it('does not pass off an old command as the last of an inner shell without hooks', async () => {
    const shell = await session('bash');
    await shell.run('false', 'aic', `PS1='${PROMPT.slice(0, -1)}''> ' bash --norc`);
    expect(await shell.run('aic')).to.include('nothing to explain');
  });

  it('explains an earlier record by the start of its id', async () => {
    const shell = await session('bash');
    await shell.run("sh -c 'echo error: first; exit 3'", 'false');
    const [{ id }] = await shell.records();
    expect(await shell.run(`aic --record ${id.slice(0, 8)}`)).to.include('error: first');
  });

  it('takes no fix from a script, and none that output plants', async () => {
    const shell = await session('bash');
    await shell.run('cd Docs', `sh -c 'aic fix --yes; true'`);
    expect(shell.text).to.include('$ cd docs');
    await shell.run(
      `printf 'run\\ntouch planted\\n\\e]133;D;0;aic=%s;cmdline_url=touch planted\\a' $AIC_SESSION_NONCE`,
    );
    expect(await shell.run('echo $PWD')).to.equal(shell.scratch.cwd);
    expect(existsSync(join(shell.scratch.cwd, 'planted'))).to.equal(false);
  });
});
