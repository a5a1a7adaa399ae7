import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ask } from '@aic/daemons/protocol/client';
import { serve } from '@aic/daemons/protocol/server';
import { ensureRuntimeFolder } from '@aic/engine/store/runtime-folder';
import { needsPrograms } from '@aic/test-kit/needs';
import { binPath } from '@aic/test-kit/run-program';
import { shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { daemonHome, type DaemonHome } from './daemon-home.ts';

describe('shell sessions', () => {
  let home: DaemonHome;
  const startShell = shellStarter(afterEach);
  beforeEach(function () {
    needsPrograms(this, 'bash');
    home = daemonHome(shellHome('bash'));
  });
  afterEach(() => home?.end());

  async function startSession() {
    const shell = await startShell(home.scratch, [process.execPath, binPath('aic-session'), '--shell', 'bash']);
    return { ...(await shell.info()), shell, socket: shell.socket };
  }
  const registered = async () => {
    const reply = await ask(home.socket, 'ListSessions', undefined, 20_000);
    return reply.status === 'ok' && reply.answer.Sessions.map(({ id }) => id);
  };

  it('are listed, shown and stopped with no daemon', async () => {
    const { shell, socket, id, pid } = await startSession();
    await shell.run('false');
    const [listed] = (await home.json('sessions')).document;
    expect(listed).to.include({ session_id: id, pid, state: 'attached', cwd: home.scratch.cwd });
    expect(listed).to.include.keys('created_at', 'last_command_at', 'attached_tty', 'shell');

    // The newest socket, and a dead one.
    home.scratch.write(join(home.scratch.paths.runtime, 'session-0.sock'), '');
    const { document } = await home.json('status');
    expect(document).to.deep.include({ socket, pid, alive: true, last_command: { command: 'false', exit_code: 1 } });
    expect((await home.json('status', '--session', '0')).document).to.include({ alive: false, pid: null });

    expect((await home.json('session', 'stop', id.slice(0, 8))).document.stopped).to.deep.equal([
      { session_id: id, pid },
    ]);
    await shell.exited();
    expect((await home.json('session', 'stop', id)).document.error.code).to.equal('session.not-found');
  });

  it('are found by a daemon that starts later, outlive its freezing, and are stopped through it', async () => {
    const { shell, id } = await startSession();
    const daemon = await home.startDaemon();
    expect(await registered()).to.deep.equal([id]);
    daemon.kill('SIGSTOP');
    expect(await shell.run('echo still here')).to.equal('still here');
    daemon.kill('SIGCONT');
    expect((await ask(home.socket, 'StopSession', { id }, 20_000)).status).to.equal('ok');
    await shell.exited();
    expect(await registered()).to.deep.equal([]);
  });

  it('leave the list when they are killed, and a new daemon removes their sockets', async () => {
    const { shell, socket } = await startSession();
    shell.close();
    await shell.exited();
    expect((await home.json('sessions')).document).to.deep.equal([]);
    expect((await home.json('sessions', '--all')).document[0]).to.include({ state: 'stale' });
    await home.startDaemon();
    await waitFor('the socket to go', () => !existsSync(socket));
  });

  it('are not stopped on the word of a socket that names another program', async () => {
    const stranger = home.startStranger();
    const counts = { uptime_secs: 1, ipc_request_count: 1, rb_used: 0, rb_capacity: 0, last_command_secs_ago: null };
    const socket = join(ensureRuntimeFolder(home.scratch.paths), 'session-ab.sock');
    const listener = await serve(
      socket,
      { GetMetrics: () => ({ Metrics: { ...counts, pid: stranger.pid! } }) },
      'aicd',
    );
    home.endings.push(() => void listener.close());
    expect((await home.json('session', 'stop', 'ab')).document.error.code).to.equal('session.unconfirmed');
    expect(stranger.signalCode).to.equal(null);
  });

  it('are watched by top, which gives the screen back', async () => {
    const { shell, id } = await startSession();
    const top = new TestTerminal(home.scratch, [process.execPath, binPath('aic'), 'top']);
    home.endings.push(() => top.close());
    await top.shows(id);
    await shell.run('true');
    await top.shows('true (exit 0');
    top.type('q');
    expect(await top.exited()).to.equal(0);
    expect([top.emulator.buffer.active.type, top.text]).to.deep.equal(['normal', '']);
  });
});
