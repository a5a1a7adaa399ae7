import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '@aic/daemons/protocol/server';
import { ensureRuntimeFolder } from '@aic/engine/store/runtime-folder';
import { needs, needsPrograms } from '@aic/test-kit/needs';
import { binPath, runAic, runProgram } from '@aic/test-kit/run-program';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { expect } from 'chai';
import { daemonHome, type DaemonHome } from './daemon-home.ts';

describe('aic daemon', () => {
  let home: DaemonHome;
  beforeEach(() => (home = daemonHome()));
  afterEach(() => home.end());

  it('starts one daemon for two starts at once, restarts it and stops it', async () => {
    const starts = await Promise.all([home.json('daemon', 'start'), home.json('daemon', 'start')]);
    expect(starts.map(({ code }) => code)).to.deep.equal([0, 0]);
    expect(starts.filter(({ document }) => document.started)).to.have.length(1);
    const { pid } = starts[0].document;
    expect((await home.json('daemon', 'status')).document).to.include({ running: true, pid, version_skew: false });

    expect((await home.json('daemon', 'restart')).document)
      .to.include({ started: true })
      .and.not.include({ pid });
    home.scratch.writeConfig('[llm');
    expect((await home.json('daemon', 'stop')).document).to.include({ stopped: true });
    expect(await home.isRunning()).to.equal(false);
  });

  it("gets past a killed daemon's files, and spares the stranger who now has its pid", async () => {
    const [killed, stranger] = [await home.startDaemon(), home.startStranger()];
    killed.kill('SIGKILL');
    await killed.exited;
    writeFileSync(home.pidFile, `${stranger.pid}\n`);
    expect((await home.json('daemon', 'stop')).document).to.include({ stopped: false });
    expect((await home.json('daemon', 'start')).document).to.include({ started: true });
    expect(stranger.signalCode).to.equal(null);
  });

  it('reports a frozen daemon, works without it, and stops it', async () => {
    const daemon = await home.startDaemon();
    daemon.kill('SIGSTOP');
    const [status, sessions, start] = await Promise.all([
      home.json('daemon', 'status'),
      home.json('sessions'),
      home.json('daemon', 'start'),
    ]);
    expect(status.document).to.include({ state: 'unresponsive', pid: daemon.pid });
    expect(sessions.document).to.deep.equal([]);
    expect(start.document.error.code).to.equal('daemon.unresponsive');
    expect((await home.json('daemon', 'stop')).code).to.equal(0);
    expect(await daemon.exited).to.equal(0);
  });

  it('reports a daemon of another version', async () => {
    ensureRuntimeFolder(home.scratch.paths);
    const older = await serve(home.socket, { GetVersion: () => ({ Version: { version: '0.0.1' } }) }, 'session');
    home.endings.push(() => void older.close());
    const { document, stderr } = await home.json('daemon', 'status');
    expect(document).to.include({ version: '0.0.1', version_skew: true });
    expect(stderr).to.contain('aic daemon restart');
  });

  it('tells why the daemon could not start', async () => {
    const env = { XDG_RUNTIME_DIR: join(home.scratch.root, 'x'.repeat(100)) };
    const { code, stderr } = await runAic(home.scratch, ['daemon', 'start'], { env });
    expect(code).to.equal(1);
    expect(stderr).to.contain('too long for a socket');
  });

  it('runs in the foreground until Ctrl-C', async () => {
    const terminal = new TestTerminal(home.scratch, [
      process.execPath,
      binPath('aic'),
      'daemon',
      'start',
      '--foreground',
    ]);
    await terminal.shows('aicd started');
    terminal.type('\x03');
    expect(await terminal.exited()).to.equal(0);
    expect(existsSync(home.socket)).to.equal(false);
  });

  describe('install', () => {
    const unitFile = () => join(home.scratch.home, '.config/systemd/user/aicd.service');
    /** Stands in for systemctl, so that no real service manager is reached. Returns what it was asked. */
    function fakeSystemctl(script: string) {
      const calls = home.scratch.write('calls', '');
      home.scratch.write('bin/systemctl', `#!/bin/sh\necho "$*" >>'${calls}'\n${script}\n`, 0o755);
      home.scratch.env.PATH = `${join(home.scratch.cwd, 'bin')}:${process.env.PATH}`;
      return () => readFileSync(calls, 'utf8').replaceAll('--user ', '').trim().split('\n');
    }
    before(function () {
      needs(this, 'Linux', process.platform === 'linux');
    });

    it('writes a valid unit and nothing more with --no-load', async function () {
      needsPrograms(this, 'systemd-analyze');
      const calls = fakeSystemctl('');
      expect((await home.json('daemon', 'install', '--no-load')).document).to.include({ unit_path: unitFile() });
      const verified = await runProgram(home.scratch, [
        'systemd-analyze',
        'verify',
        '--recursive-errors=no',
        unitFile(),
      ]);
      expect(verified).to.include({ code: 0, stderr: '' });
      expect((await home.json('daemon', 'uninstall', '--no-load')).document).to.include({ removed: unitFile() });
      expect([existsSync(unitFile()), ...calls()]).to.deep.equal([false, '']);
    });

    it("keeps this shell's secrets out of the unit, and says so", async () => {
      Object.assign(home.scratch.env, { AIC_WEBHOOK_SECRET: 'hook-secret', TEAM_KEY: 'team-secret' });
      home.scratch.writeConfig('llm.providers.a.api_key = "env:TEAM_KEY"');
      const { stderr } = await home.json('daemon', 'install', '--no-load');
      expect(stderr).to.include('will not have AIC_WEBHOOK_SECRET, TEAM_KEY.');
      expect(readFileSync(unitFile(), 'utf8')).not.to.include('-secret');
    });

    it('hands a daemon that was started by hand over to the service manager', async () => {
      const calls = fakeSystemctl(
        `if [ "$2" = start ]; then '${process.execPath}' '${binPath('aicd')}' >/dev/null 2>&1 & fi`,
      );
      const byHand = await home.startDaemon();
      expect((await home.json('daemon', 'install')).code).to.equal(0);
      expect([await byHand.exited, await home.isRunning()]).to.deep.equal([0, true]);
      await home.json('daemon', 'restart');
      await home.json('daemon', 'uninstall');
      const verbs = ['daemon-reload', 'enable', 'start', 'is-enabled', 'start', 'disable --now'];
      expect(calls().map((call) => call.replace(' aicd.service', ''))).to.deep.equal(verbs);
    });

    it('leaves the daemon running, and says why, when there is no service manager', async () => {
      fakeSystemctl('echo "Failed to connect to bus" >&2; exit 1');
      await home.startDaemon();
      const { code, stderr } = await home.json('daemon', 'install');
      expect([code, await home.isRunning()]).to.deep.equal([1, true]);
      expect(stderr).to.contain('Failed to connect to bus').and.contain('--no-load');
    });
  });
});
