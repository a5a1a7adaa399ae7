import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { landlockAbi, needsLandlock } from '@aic/test-kit/confined';
import { needsPrograms } from '@aic/test-kit/needs';
import { binPath, runAic, runProgram } from '@aic/test-kit/run-program';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { isRunning } from '@aic/test-kit/sleeper';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { waitFor } from '@aic/test-kit/wait-for';

const NOBODY = 65534;
const sandboxRun = (...args) => [process.execPath, binPath('aic'), 'sandbox', 'run', ...args];

describe('aic sandbox', () => {
  before(function () {
    needsLandlock(this);
  });

  describe('run', () => {
    it("passes stdio and arguments through, and exits with the command's code", async () => {
      const scratch = scratchHome();
      const argv = sandboxRun('--', 'sh', '-c', 'cat; echo "$@" >&2; exit 7', 'sh', '--help', '--json', '$HOME');
      expect(await runProgram(scratch, argv, { input: 'in\n' })).to.include({
        code: 7,
        stdout: 'in\n',
        stderr: '--help --json $HOME\n',
      });
    });

    it('lets a command reopen a file that its output was sent to', async () => {
      const scratch = scratchHome();
      await runProgram(scratch, [
        'sh',
        '-c',
        '"$@" >out',
        'sh',
        ...sandboxRun('--', 'sh', '-c', 'echo sent >/dev/stdout'),
      ]);
      expect(readFileSync(join(scratch.cwd, 'out'), 'utf8')).to.equal('sent\n');
    });

    it('exits with 125, 126, 127 or 2 when the command is not run, and says why', async () => {
      const scratch = scratchHome();
      scratch.write('plain', '');
      const cases = [
        [['--', 'touch', 'ran'], 125, 'was not run', { AIC_LANDLOCK_ABI: '0' }],
        [['--', './plain'], 126, 'permission denied'],
        [['--', 'no-such-program'], 127, 'command not found'],
        [['--enable', 'netwrok', '--', 'true'], 2, 'Did you mean network?'],
        [['--add-dirs', 'absent', '--', 'true'], 2, 'absent does not exist'],
      ];
      for (const [args, exitCode, cause, env] of cases) {
        const { code, stderr } = await runProgram(scratch, sandboxRun(...args), { env });
        expect(code, stderr).to.equal(exitCode);
        expect(stderr).to.include(cause);
      }
      expect(existsSync(join(scratch.cwd, 'ran'))).to.equal(false);
    });

    it('adds up its flags and profile files', async () => {
      const scratch = scratchHome({ ONE: '1', TWO: '2', THREE: '3' });
      for (const folder of ['project', 'a', 'b', 'c', 'conf/d'])
        mkdirSync(join(scratch.cwd, folder), { recursive: true });
      scratch.write(
        'conf/profile.toml',
        '\ufeff[sandbox]\r\nadd_dirs = ["d"]\r\ndeny = ["../b"]\r\nenv_pass = ["TWO"]\r\n',
      );
      const flags =
        '--enable workspace-write --workdir project --add-dirs=a:b --env-pass ONE --append-profile conf/profile.toml';
      const script =
        'echo $ONE$TWO$THREE; for d in . ../a ../b ../c ../conf/d; do touch $d/new 2>/dev/null && echo $d; done';
      const { stdout } = await runProgram(scratch, sandboxRun(...flags.split(' '), '--', 'sh', '-c', script));
      expect(stdout).to.equal('12\n.\n../a\n../conf/d\n');
    });

    it('refuses a profile file with a misspelt key, naming its line', async () => {
      const scratch = scratchHome();
      scratch.write('profile.toml', 'enable = ["network"]\ndenny = ["private"]\n');
      const { code, stderr } = await runProgram(scratch, sandboxRun('--append-profile', 'profile.toml', '--', 'true'));
      expect(code).to.equal(2);
      expect(stderr).to.include('profile.toml, line 2: denny is not a setting');
    });

    for (const [signal, code] of [
      ['SIGINT', 9],
      ['SIGTERM', 143],
      ['SIGKILL', null],
    ]) {
      it(`does not outlive a ${signal} to aic`, async () => {
        const scratch = scratchHome();
        const script =
          signal === 'SIGKILL' ? 'echo $$; exec sleep 100' : 'trap "exit 9" INT; sleep 100 & echo $$ $!; wait';
        const [program, ...args] = sandboxRun('--', 'sh', '-c', script);
        const aic = spawn(program, args, { cwd: scratch.cwd, env: { ...scratch.env, TMPDIR: scratch.root } });
        const pids = String(await once(aic.stdout, 'data'))
          .split(' ')
          .map(Number);
        aic.kill(signal);
        expect((await once(aic, 'exit'))[0]).to.equal(code);
        await waitFor('the command to end', () => !pids.some(isRunning));
      });
    }

    it('works on a terminal, where Ctrl-C arrives once and keys cannot be injected', async function () {
      needsPrograms(this, 'perl');
      const script = `
        $| = 1; open my $tty, '+<', '/dev/tty' or die; my $key = 'x';
        print 'inject: ', ioctl($tty, 0x5412, $key) ? 'done' : "$!", "\\n", \`stty size\`;
        $SIG{INT} = sub { $count++; print "interrupted\\n" };
        print 'name? '; my $name; $name = <$tty> until $name; print "$count for $name"; exit 3`;
      const terminal = new TestTerminal(scratchHome(), sandboxRun('--', 'perl', '-e', script));
      try {
        await terminal.shows('name?');
        terminal.type('\x03');
        await terminal.shows('interrupted');
        terminal.type('ann\r');
        expect(await terminal.exited()).to.equal(3);
        expect(terminal.text).to.match(/^inject: Operation not permitted\n30 100\n[^]*\n1 for ann$/);
      } finally {
        terminal.close();
      }
    });

    it('works with nothing writable, as inside another sandbox', async () => {
      const { code, stdout } = await runProgram(
        scratchHome(),
        sandboxRun('--', 'env', '-u', 'TMPDIR', ...sandboxRun('--', 'sh', '-c', 'echo "ran [$TMPDIR]"')),
      );
      expect([code, stdout]).to.deep.equal([0, 'ran []\n']);
    });
  });

  describe('explain', () => {
    it('lists the grants and masks, and no value of a variable', async () => {
      const scratch = scratchHome({ DEPLOY: 'canary' });
      const secret = scratch.write('.env', '');
      const { stdout } = await runAic(scratch, [
        'sandbox',
        'explain',
        '--json',
        '--enable=network,workspace-write',
        '--env-pass=DEPLOY',
      ]);
      const explanation = JSON.parse(stdout);
      expect(explanation).to.deep.include({
        schema_version: 1,
        landlock_abi: landlockAbi(),
        writable: [scratch.cwd],
        tcp_ports: 'any',
      });
      expect([...explanation.masked, ...explanation.env]).to.include.members([
        secret,
        scratch.paths.configDir,
        'DEPLOY',
      ]);
      expect(stdout).to.not.include('canary');
    });

    it('says that a socket grant opens all sockets on an older kernel', async () => {
      const { stdout } = await runAic(scratchHome({ AIC_LANDLOCK_ABI: '4' }), [
        'sandbox',
        'explain',
        '--enable',
        'systemd',
      ]);
      expect(stdout).to.match(/^Limits +Below Landlock ABI 9, a socket grant opens all unix sockets/m);
    });
  });

  describe('test', () => {
    const ALWAYS_ALLOWED = ['read', 'scratch', 'processes'];

    /** The canaries that got through the sandbox, once all have got through without it. */
    function gotThrough({ code, stdout, stderr }) {
      expect(code, stdout + stderr).to.equal(0);
      const { checks } = JSON.parse(stdout);
      expect(checks.filter(({ control }) => control === 'allowed'))
        .to.have.length(checks.length)
        .and.length.above(20);
      return checks
        .filter(({ id, confined }) => confined === 'allowed' && !ALWAYS_ALLOWED.includes(id))
        .map(({ id }) => id);
    }

    for (const abi of ['1', '2', '4', '6', '99']) {
      it(`finds every canary stopped at Landlock level ${abi} or below`, async () => {
        expect(
          gotThrough(await runAic(scratchHome({ AIC_LANDLOCK_ABI: abi }), ['sandbox', 'test', '--json'])),
        ).to.deep.equal([]);
      });
    }

    it('finds the same for an ordinary user, with what its profiles grant', async function () {
      const scratch = scratchHome();
      let aic = [process.execPath, binPath('aic')];
      if (process.getuid() === 0) {
        needsPrograms(this, 'setpriv');
        // The checkout and Node may be below a folder that only root can enter.
        for (const part of [
          'bin',
          'dist',
          'package.json',
          'oclif.manifest.json',
          'node_modules/koffi',
          'node_modules/@koromix',
        ]) {
          cpSync(join(checkout, part), join(scratch.root, 'aic', part), { recursive: true });
        }
        cpSync(process.execPath, join(scratch.root, 'node'));
        execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, scratch.root]);
        const asNobody = ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
        aic = [...asNobody, join(scratch.root, 'node'), join(scratch.root, 'aic/bin/aic.cjs')];
      }
      const test = (abi, ...flags) =>
        runProgram(scratch, [...aic, 'sandbox', 'test', '--json', ...flags], { env: { AIC_LANDLOCK_ABI: abi } });
      expect(gotThrough(await test('1'))).to.deep.equal([]);
      expect(gotThrough(await test('99'))).to.deep.equal([]);
      expect(gotThrough(await test('99', '--enable', 'network,workspace-write'))).to.deep.equal([
        'workspace',
        'tcp',
        'udp',
      ]);
    });

    it('fails where there is no sandbox', async () => {
      const { code, stdout } = await runAic(scratchHome({ AIC_LANDLOCK_ABI: '0' }), ['sandbox', 'test']);
      expect(code).to.equal(1);
      expect(stdout).to.include('There is no sandbox on this host');
    });
  });
});
