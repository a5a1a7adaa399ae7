import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { listSessionSockets } from '@aic/daemons/protocol/sockets';
import { needsPrograms } from '@aic/test-kit/needs';
import { runProgram } from '@aic/test-kit/run-program';
import { shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { expect } from 'chai';
import { installHooks } from '../../src/setup/install-hooks.ts';

const RC = {
  bash: 'export PATH=/added:$PATH\numask 027\necho greeting\nPROMPT_COMMAND=true',
  zsh: 'export PATH=/added:$PATH\numask 027\necho greeting\nprecmd_functions=()',
  fish: 'set -gx PATH /added $PATH\numask 027\necho greeting',
};

for (const [name, rc] of Object.entries(RC)) {
  describe(`${name} after aic init`, () => {
    const start = shellStarter(afterEach);
    const home = (setup = 'attach') => {
      const scratch = shellHome(name, rc);
      installHooks(scratch, name, setup);
      return scratch;
    };
    const sessions = ({ scratch }) => listSessionSockets(scratch.paths);
    before(function () {
      needsPrograms(this, name);
    });

    it('is captured, greets once, and ends with the captured shell', async () => {
      const shell = await start(home(), [name]);
      await shell.run('echo one');
      expect(await shell.summary()).to.deep.equal([['echo one', 0, 'one']]);
      expect(shell.text.match(/greeting/g)).to.have.length(1);
      shell.type('exit 137\r');
      expect(await shell.exited()).to.equal(137);
    });

    it('has the environment, umask, limits and terminal settings of a plain shell', async () => {
      const scratch = home();
      const given = { 'ODD.NAME': 'a b\nc', 'BASH_FUNC_f%%': '() { :; }' };
      const describeShell = async (env) => {
        const prepare = `stty erase ^H -ixon; ulimit -Sn 900; exec env "$@" ${name}`;
        const assignments = Object.entries(given).map((entry) => entry.join('='));
        const shell = await start(scratch, ['sh', '-c', prepare, 'sh', ...assignments], env);
        await shell.run(`env -0 >env; sh -c 'umask; ulimit -n; stty -g' >rest`);
        const read = (file) => readFileSync(join(scratch.cwd, file), 'utf8');
        const variables = read('env').split('\0');
        return [variables.filter((entry) => !entry.startsWith('AIC_')).sort(), read('rest'), sessions(shell).length];
      };
      const [plainEnv, plainRest, none] = await describeShell({ AIC_NO_ATTACH: '1' });
      expect(none).to.equal(0);
      expect(await describeShell({ AIC_NO_ATTACH: 'off' })).to.deep.equal([plainEnv, plainRest, 1]);
    });

    for (const signal of ['SIGTERM', 'SIGHUP', 'SIGKILL']) {
      it(`leaves a plain shell on a sound terminal after ${signal}`, async () => {
        const shell = await start(home(), [name]);
        await shell.run('true');
        process.kill((await shell.info()).pid, signal);
        await shell.prompted(2);
        const settings = (await shell.run('stty -a')).split(/\s+/);
        expect(settings).to.include.members(['icanon', 'echo', 'opost', 'isig']);
      });
    }

    it('leaves a plain shell when the session cannot start, or aic has gone', async () => {
      const scratch = home();
      scratch.write(scratch.paths.runtime, 'not a folder');
      const shell = await start(scratch, [name]);
      expect(shell.text).to.include('This shell is not captured');
      expect(await shell.run('echo plain')).to.equal('plain');
      rmSync(scratch.paths.data, { recursive: true });
      expect((await start(scratch, [name])).text).to.equal('greeting\nready>');
    });

    it('is not wrapped without a terminal, with a command, in Warp, under an agent or a second time', async () => {
      const scratch = home();
      const report = 'echo "[$AIC_SESSION_ID]"';
      expect((await runProgram(scratch, [name, '-c', report])).stdout).to.include('[]');
      const commanded = await start(scratch, [name, '-i', '-c', `${report}; echo 'ready>'; sleep 9`]);
      expect(commanded.text).to.include('[]');
      for (const env of [{ TERM_PROGRAM: 'WarpTerminal' }, { CLAUDECODE: '1' }]) {
        expect(sessions(await start(scratch, [name], env))).to.deep.equal([]);
      }
      const nested = await start(scratch, [name]);
      await nested.run(name, 'echo inner');
      expect(await nested.summary()).to.deep.equal([['echo inner', 0, 'inner']]);
    });

    it('in hook mode spools commands privately, empties the spool when read and removes it at exit', async () => {
      const shell = await start(home('hook-mode'), [name]);
      const { paths, cwd } = shell.scratch;
      const spool = join(paths.runtime, `shell-${shell.pty.pid}.spool`);
      const began = Date.now() - 1000;
      await shell.run('true', "sh -c 'exit 5' --password=hunter2hunter2");
      expect(statSync(spool).mode & 0o777).to.equal(0o600);
      await shell.run('aic history --json >one', 'aic last --json >two');
      const [history, last] = ['one', 'two'].map((file) => JSON.parse(readFileSync(join(cwd, file), 'utf8')));

      expect(sessions(shell)).to.deep.equal([]);
      expect(history.map((record) => record.exit_code)).to.deep.equal([0, 5]);
      expect(last).to.deep.equal(history[1]);
      expect(last).to.include({ capture_mode: 'Hook', capture_quality: 'MetadataOnly', cwd });
      expect(Date.parse(last.timestamp)).to.be.within(began, Date.now());
      for (const file of readdirSync(paths.runtime).filter((file) => file.startsWith('shell-'))) {
        expect(readFileSync(join(paths.runtime, file), 'utf8')).not.to.include('hunter2');
      }
      shell.type('exit\r');
      await shell.exited();
      expect(existsSync(spool)).to.equal(false);
    });
  });
}
