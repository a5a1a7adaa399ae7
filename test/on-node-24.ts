import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findProgram } from '@aic/engine/effects/find-program';
import { startModelServer } from '@aic/test-kit/model-server';
import { needsPrograms } from '@aic/test-kit/needs';
import { runProgram } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { PROMPT, TestShell } from '@aic/test-kit/test-shell';
import { expect } from 'chai';

/** Runs the package below `prefix()` on Node 24: whatever loads native code, a code cache or a library of its own. */
export function describeOnNode24(prefix: () => string) {
  describe('on Node 24', () => {
    let home;
    const aic = (...args) => runProgram(home, [join(prefix(), 'bin/aic'), ...args]);
    const json = async (...args) => JSON.parse((await aic(...args, '--json')).stdout);

    beforeEach(function () {
      needsPrograms(this, 'node24');
      home = scratchHome();
      const bin = join(home.root, 'bin');
      mkdirSync(bin);
      symlinkSync(realpathSync(findProgram('node24', process.env.PATH, home.cwd)), join(bin, 'node'));
      home.env.PATH = [bin, join(prefix(), 'bin'), home.env.PATH].join(delimiter);
    });

    it('starts with no warning, and makes a code cache for that Node', async () => {
      for (const run of ['without the cache', 'with it']) {
        const { stdout, stderr } = await aic('--version');
        expect(stdout, run).to.include('node-v24.');
        expect(stderr, run).to.equal('');
        expect(existsSync(join(home.paths.cache, 'code'))).to.equal(true);
      }
    });

    it('explains a failure in a captured shell', async () => {
      home.write(join(home.home, '.bashrc'), `PS1='${PROMPT} '\n`);
      const shell = new TestShell(home, [join(prefix(), 'bin/aic-session'), '--shell', 'bash'], { AIC_NO_RUN: '1' });
      try {
        await shell.prompted();
        expect(await shell.run('git brnch', 'aic')).to.include('Fix: git branch');
      } finally {
        shell.close();
      }
    });

    it('diagnoses, confines, audits and runs its plugins', async () => {
      expect((await json('diagnose')).diagnosis.probes.find(({ id }) => id === 'disk')).to.include({ status: 'ok' });
      expect(await aic('sandbox', 'run', '--', 'echo', 'confined')).to.include({ stdout: 'confined\n', stderr: '' });
      expect(await json('rca', 'start', 'slow')).to.include({ title: 'slow' });
      expect(await aic('audit', 'verify')).to.include({ code: 0, stderr: '' });
    });

    it('runs the daemon', async () => {
      try {
        expect(await json('daemon', 'start')).to.include({ running: true });
      } finally {
        await aic('daemon', 'stop');
      }
    });

    it('chats in both wire formats', async () => {
      const server = await startModelServer('The model has answered.');
      try {
        for (const format of ['openai', 'anthropic']) {
          home.writeConfig(server.config(format));
          const { stdout, stderr } = await aic('chat', 'hello');
          expect(stdout).to.include('The model has answered.');
          expect(stderr).not.to.include('(node:');
        }
      } finally {
        await server.close();
      }
    });
  });
}
