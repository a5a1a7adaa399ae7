import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { daemonStatus } from '@aic/daemons/control/daemon-status';
import { ask } from '@aic/daemons/protocol/client';
import { tryDaemonLock } from '@aic/daemons/supervisor/daemon-lock';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { daemonHome, type DaemonHome } from './daemon-home.ts';

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;
const SERVICES = `exports.services = () => [
  { id: 'throws', start() { throw new Error('refused ${TOKEN}'); } },
  { id: 'crashes-later', start() { setImmediate(() => { throw new Error('late'); }); return { stop() {} }; } },
  { id: 'rejects-later', start() { setImmediate(() => Promise.reject(new Error('unheard'))); return { stop() {} }; } },
  { id: 'drains', start(host, { log }) {
    setInterval(() => {}, 1000);
    return { stop: () => new Promise((done) => setTimeout(done, 50)).then(() => log('info', 'drained', { with: '${TOKEN}' })) };
  } },
];`;

describe('aicd', () => {
  let home: DaemonHome;
  beforeEach(() => (home = daemonHome()));
  afterEach(() => home.end());

  it('is one process when several start at once', async () => {
    const daemons = [1, 2, 3].map(() => home.spawnDaemon());
    await waitFor('two to give way', () => daemons.filter(({ exitCode }) => exitCode === 1).length === 2);
    const { pid } = daemons.find(({ exitCode }) => exitCode === null)!;
    expect((await daemonStatus(home.scratch.paths)).pid).to.equal(pid);
    expect(readFileSync(home.pidFile, 'utf8')).to.equal(`${pid}\n`);
    expect([home.socket, home.pidFile].map((file) => statSync(file).mode & 0o777)).to.deep.equal([0o600, 0o600]);
  });

  it('is one across the runtime folders of cron and a login', () => {
    const { paths, root } = home.scratch;
    const [login, cron] = [join(root, 'login'), join(root, 'cron')];
    const release = tryDaemonLock({ ...paths, runtime: login, runtimeCandidates: [login, cron] });
    const fromCron = () => tryDaemonLock({ ...paths, runtime: cron, runtimeCandidates: [cron, login] });
    expect(fromCron()).to.equal(undefined);
    release!();
    const second = fromCron();
    expect(second).to.be.a('function');
    second!();
  });

  it("runs plugins' services, outlives their errors, and drains on SIGTERM into a redacted log", async () => {
    home.addPlugin('services', { 'aic:daemon-services': 'services' }, SERVICES);
    const daemon = await home.startDaemon();
    const states = async () =>
      (await daemonStatus(home.scratch.paths)).services
        .filter(({ state }) => state !== 'off')
        .map(({ state }) => state)
        .join();
    await waitFor('the services', async () => (await states()) === 'failed,failed,failed,running');
    expect(JSON.stringify(await daemonStatus(home.scratch.paths))).not.to.contain(TOKEN);

    daemon.kill('SIGTERM');
    expect(await daemon.exited).to.equal(0);
    expect([home.socket, home.pidFile].filter(existsSync)).to.deep.equal([]);
    const lines = home
      .logText()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines.slice(-2).map(({ message }) => message)).to.deep.equal(['drained', 'aicd stopped']);
    expect(lines.at(-2)).to.include({ level: 'info', service: 'drains' }).and.have.property('timestamp');
    expect(home.logText()).to.contain('[REDACTED:').and.not.contain(TOKEN);
  });

  it('answers every message, and never signals a pid that it was merely given', async () => {
    const stranger = home.startStranger();
    const daemon = await home.startDaemon({ AIC_LOG: 'debug' });
    const [started_at, finished_at] = ['2026-03-01T09:15:00Z', '2026-03-01T09:15:01Z'];
    const command = { session_id: 'ab', command_id: '1' };
    const listed = async () => ((await ask(home.socket, 'ListSessions', undefined)) as { answer: unknown }).answer;
    const info = { id: 'ab', pid: stranger.pid!, state: 'Attached', created_at: started_at };

    await ask(home.socket, 'RegisterSession', info);
    await ask(home.socket, 'RegisterSession', { ...info, id: 'dead', pid: 2 ** 30 });
    await ask(home.socket, 'CommandStarted', { ...command, command: 'private words', cwd: '/srv', started_at });
    await ask(home.socket, 'CommandFinished', { ...command, exit_code: 1, finished_at });
    expect(await listed()).to.deep.equal({
      Sessions: [{ ...info, last_command_at: finished_at, cwd: '/srv', attached_tty: null, shell: null }],
    });
    expect((await ask(home.socket, 'StopSession', { id: 'ab' })).status).to.equal('refused');
    expect((await ask(home.socket, 'GetLastCommand', undefined)).status).to.equal('refused');
    await ask(home.socket, 'UnregisterSession', { id: 'ab' });
    expect(await listed()).to.deep.equal({ Sessions: [] });

    expect(await ask(home.socket, 'Shutdown', undefined)).to.deep.equal({ status: 'ok', answer: 'Pong' });
    expect(await daemon.exited).to.equal(0);
    expect(stranger.signalCode).to.equal(null);
    expect(home.logText()).to.contain('"level":"debug"').and.not.contain('private words');
  });

  it('keeps 7 private daily logs, and leaves other files alone', async () => {
    const { state } = home.scratch.paths;
    for (let day = 10; day < 20; day++) home.scratch.write(join(state, `aicd.2020-01-${day}.log`), '');
    const other = home.scratch.write(join(state, 'audit-000001.log'), '');
    await home.startDaemon();
    await waitFor('the old logs to go', () => home.logNames().length === 7);
    expect(home.logNames()[0]).to.equal('aicd.2020-01-14.log');
    expect(statSync(join(state, home.logNames()[6]!)).mode & 0o777).to.equal(0o600);
    expect(existsSync(other)).to.equal(true);
  });

  it('runs with no place for its log, and leaves when its runtime folder is removed', async () => {
    home.scratch.write(home.scratch.paths.state, 'not a folder');
    const first = await home.startDaemon();
    rmSync(home.scratch.paths.runtime, { recursive: true });
    const second = await home.startDaemon();
    expect(await first.exited).to.equal(1);
    expect((await daemonStatus(home.scratch.paths)).pid).to.equal(second.pid);
    expect(existsSync(home.pidFile)).to.equal(true);
  });
});
