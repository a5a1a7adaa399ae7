import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { ask } from '@aic/daemons/protocol/client';
import { serve } from '@aic/daemons/protocol/server';
import { listSessionSockets } from '@aic/daemons/protocol/sockets';
import { ensureRuntimeFolder } from '@aic/engine/store/runtime-folder';
import { needs, needsPrograms } from '@aic/test-kit/needs';
import { binPath, runProgram } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { shellHome, shellStarter } from '@aic/test-kit/test-shell';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { spawn } from 'node-pty';

const sha = (bytes) => createHash('sha256').update(bytes).digest('hex');
const BASH = ['aic-session', '--shell', 'bash'];

/** A session whose "shell" is a script, on a terminal that decodes nothing. */
function relayScript(scratch, script) {
  const shell = scratch.write('shell', `#!/bin/sh\nstty raw -echo\n${script}\n`, 0o755);
  const pty = spawn(binPath('aic-session'), ['--shell', shell], { env: scratch.env, cwd: scratch.cwd, encoding: null });
  const chunks = [];
  pty.onData((chunk) => chunks.push(chunk));
  after(() => pty.kill('SIGKILL'));
  return { pty, received: () => Buffer.concat(chunks) };
}

describe('the relay', () => {
  const start = shellStarter(afterEach);

  it('passes every byte on, up to the last of a shell that exits at once', async () => {
    const scratch = scratchHome();
    const bytes = Buffer.concat([randomBytes(20_000), Buffer.from('\n\r\n\x1b]133;A\x07\x1b[?1049h\x1b]133;')]);
    scratch.write('bytes', bytes);
    scratch.write('inner', '#!/bin/sh\nstty raw -echo\nexec cat bytes\n', 0o755);
    // The outer script stays, so that the test's own terminal loses nothing.
    const script = `for i in 1 2 3; do ${binPath('aic-session')} --shell ./inner; done; printf END; sleep 60`;
    const { received } = relayScript(scratch, script);
    await waitFor('the end', () => received().toString('latin1').endsWith('END'));
    expect(sha(received().subarray(0, -3))).to.equal(sha(Buffer.concat([bytes, bytes, bytes])));
  });

  it('holds a 1 MB paste for a shell that is not reading, without spinning', async function () {
    needs(this, '/proc/self/io', existsSync('/proc/self/io'));
    const scratch = scratchHome();
    const paste = randomBytes(1_000_000);
    const { pty, received } = relayScript(scratch, 'printf go; sleep 0.5; head -c 1000000 >got; printf END; sleep 60');
    await waitFor('the shell', () => received().includes('go'));
    pty.write(paste);
    await waitFor('the end', () => received().includes('END'));
    expect(sha(readFileSync(join(scratch.cwd, 'got')))).to.equal(sha(paste));
    expect(Number(/syscw: (\d+)/.exec(readFileSync(`/proc/${pty.pid}/io`, 'utf8'))[1])).to.be.below(3000);
  });

  it('waits for a terminal that has stopped reading, and still answers meanwhile', async () => {
    const scratch = scratchHome();
    const bytes = randomBytes(3_000_000);
    scratch.write('bytes', bytes);
    const { pty, received } = relayScript(scratch, 'touch began; cat bytes; touch ended; sleep 60');
    pty.pause();
    await waitFor('the shell', () => existsSync(join(scratch.cwd, 'began')));
    const [{ socket }] = listSessionSockets(scratch.paths);
    for (let round = 0; round < 20; round++)
      expect(await ask(socket, 'GetMetrics', undefined, 20_000)).to.include({ status: 'ok' });
    expect(existsSync(join(scratch.cwd, 'ended'))).to.equal(false);
    pty.resume();
    await waitFor('every byte', () => received().length >= bytes.length);
    expect(sha(received())).to.equal(sha(bytes));
  });

  it("passes on a resize, and the terminal's answer to a question", async () => {
    const shell = await start(shellHome('bash'), BASH);
    shell.resize(61, 17);
    await waitFor('the new size', async () => (await shell.run('stty size')) === '17 61');
    expect(await shell.run("read -sdR -p $'\\e[6n' at; echo ${at#*;}")).to.equal('1');
  });

  it('erases a whole wide character', async () => {
    const shell = await start(shellHome('bash'), BASH);
    shell.type('echo typ$((0))e; head -1 | od -An -c\r');
    await shell.shows('typ0e');
    await shell.press('a한\x7f\n');
    expect(shell.text).to.match(/ a +\\n$/m);
  });

  for (const [program, quit] of [
    ['vim -u NONE', ':q\r'],
    ['less', 'q'],
  ]) {
    it(`shows ${program}, and records nothing of its screen`, async function () {
      needsPrograms(this, program.split(' ')[0]);
      const shell = await start(shellHome('bash'), BASH);
      shell.scratch.write('page', 'inside the page\n');
      shell.type(`echo before; ${program} page; echo after\r`);
      await shell.shows('inside the page');
      shell.type(quit);
      await shell.shows(/^after\nready>$/m);
      const [{ output_lines }] = await shell.records();
      expect(output_lines.filter(Boolean)).to.deep.equal(['before', 'after']);
    });
  }

  it("restores the terminal's settings and screen when it is stopped", async () => {
    const shell = await start(shellHome('bash'), [
      'sh',
      '-c',
      `stty -g; ${BASH.join(' ')}; echo "code $?"; stty -g; sleep 60`,
    ]);
    shell.type("printf '\\e[?1049hfull%s' screen; sleep 60\r");
    await shell.shows('fullscreen');
    process.kill((await shell.info()).pid, 'SIGTERM');
    await shell.shows(/code 143\n\S+$/);
    const lines = shell.text.split('\n');
    expect(lines.at(-1)).to.equal(lines[0]);
    expect(listSessionSockets(shell.scratch.paths)).to.deep.equal([]);
  });

  it('ends with its shell when the terminal is closed', async () => {
    const shell = await start(shellHome('bash', "trap 'touch hung-up; exit' HUP"), BASH);
    shell.pty.destroy();
    await waitFor('the hang-up', () => existsSync(join(shell.scratch.cwd, 'hung-up')));
    await waitFor('the socket to go', () => listSessionSockets(shell.scratch.paths).length === 0);
  });

  it('gives a shell despite a broken config, and bounds recent lines by a sound one', async () => {
    const scratch = shellHome('bash');
    scratch.writeConfig('[server\n');
    expect((await start(scratch, BASH)).text).to.include('config.toml, line 1');

    const sound = shellHome('bash');
    sound.writeConfig('[server]\nmax_buffer_lines = 3\n');
    const shell = await start(sound, BASH);
    await shell.run('seq 9', 'echo last');
    expect((await ask(shell.socket, 'GetRecentLines', { count: 50 })).answer).to.deep.equal({
      Lines: ['8', '9', 'last'],
    });
    expect((await ask(shell.socket, 'GetMetrics', undefined)).answer.Metrics).to.include({
      rb_used: 3,
      rb_capacity: 3,
    });
  });

  it('tells aicd of itself, and is not held up by one that is frozen', async () => {
    const scratch = shellHome('bash');
    const daemon = join(ensureRuntimeFolder(scratch.paths), 'aicd.sock');
    const told = [];
    const listener = await serve(daemon, { RegisterSession: (info) => (told.push(info), 'Pong') }, 'session');
    const shell = await start(scratch, BASH);
    await shell.run('cd /');
    await waitFor('the news', () => told.at(-1)?.cwd === '/');
    expect(told.at(-1)).to.include({ pid: shell.pty.pid, state: 'Attached' });
    await listener.close();

    const frozen = createServer((peer) => peer.resume()).listen(daemon);
    await once(frozen, 'listening');
    expect(await shell.run('echo still')).to.equal('still');
    shell.type('exit 3\r');
    expect(await shell.exited()).to.equal(3);
    frozen.close();
  });

  it('runs a plain shell without a terminal, and names a wrong flag or shell', async () => {
    const session = (args, input) => runProgram(scratchHome(), [binPath('aic-session'), ...args], { input });
    expect(await session(['--shell', 'sh'], 'echo "[$AIC_SESSION_ID]"; exit 4')).to.include({
      code: 4,
      stdout: '[]\n',
    });
    expect(await session(['--nope'])).to.include({ code: 2 });
    expect((await session(['--shell', '/no/shell'])).stderr).to.include('/no/shell does not exist');
  });
});

describe('a shell without hooks', () => {
  const start = shellStarter(afterEach);

  it('has its commands cut by timing, and nothing that was not echoed', async () => {
    const scratch = shellHome('bash');
    scratch.writeConfig('[server.boundary_strategy]\nidle_threshold_ms = 100\n');
    const shell = await start(scratch, [...BASH, '--no-hook']);
    const lines = ["sh -c 'echo one; sleep 0.3; echo two'", '', 'cat /missing'];
    await shell.run(...lines);
    shell.type("read -sp 'word'': '\r");
    await shell.shows('word:');
    await shell.press('hunter2\r');
    const [slow, failed, ...rest] = await shell.summary();
    expect(slow).to.deep.equal([lines[0], 0, 'one', 'two']);
    expect(failed).to.deep.equal(['cat /missing', 1, 'cat: /missing: No such file or directory']);
    expect(JSON.stringify(rest)).not.to.include('hunter2');
    expect((await shell.records())[1].capture_quality).to.equal('Unknown');
  });
});
