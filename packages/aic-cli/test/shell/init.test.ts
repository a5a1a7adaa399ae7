import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import fc from 'fast-check';
import { blockFor } from '../../src/setup/hook-files.ts';
import { inspectHooks, installHooks, uninstallHooks } from '../../src/setup/install-hooks.ts';
import { withBlock, withoutBlocks } from '../../src/setup/rc-blocks.ts';

describe('aic init', () => {
  it('sets up $SHELL once, and takes itself out again', async () => {
    const scratch = scratchHome({ SHELL: '/usr/bin/fish' });
    const rc = join(scratch.home, '.config/fish/config.fish');
    expect((await runAic(scratch, ['init'])).stdout).to.include(`Set up ${rc}`);
    expect((await runAic(scratch, ['init'])).stdout).to.include('already set up');
    await runAic(scratch, ['init', '--uninstall']);
    expect([existsSync(rc), readdirSync(scratch.paths.data)]).to.deep.equal([false, []]);
  });

  it('names a shell that it has no hooks for', async () => {
    const { code, stderr } = await runAic(scratchHome({ SHELL: '/bin/tcsh' }), ['init']);
    expect([code, stderr.includes('no hooks for /bin/tcsh')]).to.deep.equal([2, true]);
  });

  it('gives back any startup file byte for byte, after any changes of mode', () => {
    const line = fc.constantFrom('', '# note', 'export A=1', 'echo \xe9\r', 'if true; then', 'fi', 'x=1 \\');
    const text = fc.array(line).map((lines) => lines.join('\n'));
    const setups = fc.array(fc.constantFrom('attach', 'no-attach', 'hook-mode'), { minLength: 1, maxLength: 3 });
    const property = fc.property(text, setups, (original, modes) => {
      const edited = modes.reduce((rc, mode) => withBlock('rc', rc, blockFor('bash', mode)), original);
      expect(edited.match(/^# >>> aic/gm)).to.have.length(1);
      expect(withBlock('rc', edited, blockFor('bash', modes.at(-1)))).to.equal(edited);
      expect(withoutBlocks('rc', edited)).to.equal(original);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('writes through a link, and keeps the mode and an unended last line', () => {
    const scratch = scratchHome();
    const [real, link] = [scratch.write('dotfiles/bashrc', 'alias l=ls', 0o640), join(scratch.home, '.bashrc')];
    symlinkSync(real, link);
    installHooks(scratch, 'bash', 'hook-mode');
    expect(readFileSync(real, 'utf8')).to.match(/^alias l=ls\n# >>> aic hook-events >>>\n/);
    uninstallHooks(scratch, 'bash');
    expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).to.deep.equal([true, 0o640]);
    expect(readFileSync(real, 'utf8')).to.equal('alias l=ls');
  });

  it('leaves alone a file that it cannot read, that is not text, or whose block is damaged', () => {
    const scratch = scratchHome();
    // Unlike a file of mode 0, a folder is unreadable to root too.
    mkdirSync(join(scratch.home, '.zshrc'));
    expect(() => installHooks(scratch, 'zsh', 'attach')).to.throw('cannot be read');
    for (const [text, cause] of [
      ['a\0l\0', 'not text'],
      ['true\n# >>> aic hooks >>>\nmine\n', 'line 2'],
    ]) {
      const rc = scratch.write(join(scratch.home, '.bashrc'), text);
      expect(() => installHooks(scratch, 'bash', 'attach')).to.throw(cause);
      expect(readFileSync(rc, 'utf8')).to.equal(text);
    }
    expect(existsSync(scratch.paths.data)).to.equal(false);
  });

  it("replaces the Rust tool's block", () => {
    const scratch = scratchHome();
    const old = 'mine\n# >>> aic hooks >>>\nsource ~/.aic/hooks.bash\n# <<< aic hooks <<<\n';
    const rc = scratch.write(join(scratch.home, '.bashrc'), old);
    expect(inspectHooks(scratch, 'bash').state).to.equal('stale');
    installHooks(scratch, 'bash', 'attach');
    expect(inspectHooks(scratch, 'bash').state).to.equal('installed');
    expect(withoutBlocks(rc, readFileSync(rc, 'utf8'))).to.equal('mine\n');
  });
});
