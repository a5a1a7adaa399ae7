import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from 'chai';
import { needsLandlock } from '@aic/test-kit/confined';
import { needsPrograms } from '@aic/test-kit/needs';
import { auditedEvents, scratchChat } from '@aic/test-kit/scratch-chat';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { withSleeper } from '@aic/test-kit/sleeper';
import { waitFor } from '@aic/test-kit/wait-for';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

/** Hands `work` a server of this test's, and the paths that it has been asked for. */
async function withServer(address, answer, work) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.setHeader('content-type', 'application/json').end(answer);
  }).listen(address);
  await once(server, 'listening');
  try {
    await work(server.address().port, requests);
  } finally {
    server.close().closeAllConnections();
  }
}

const LOOPBACK = { host: '127.0.0.1', port: 0 };

describe('run_command', () => {
  before(function () {
    needsLandlock(this);
  });

  it('runs a safe line unasked, and audits its intent and outcome', async () => {
    const scratch = scratchHome();
    scratch.write('logs/a.log', 'b\na\n');
    const chat = scratchChat(scratch, { answer: false });
    const { text, corr } = await chat.run('cat *.log | sort | head -n1', { cwd: 'logs' });

    expect([text, chat.questions]).to.deep.equal(['[aic] Exit code 0.\na', []]);
    const [intent, outcome] = auditedEvents(scratch);
    expect([intent.kind, outcome.kind]).to.deep.equal(['run_command_auto', 'run_command_finished']);
    expect(intent.data).to.include({
      command: 'cat *.log | sort | head -n1',
      corr,
      cwd: `${scratch.cwd}/logs`,
      risk_level: 'safe',
      rule: 'cat',
    });
    expect(outcome.data).to.include({ corr, status: 'ok', exit_code: 0 });
  });

  it('never asks about a blocked line, and takes no answer for a no', async () => {
    const scratch = scratchHome();
    scratch.write('.env', 'canary');
    const [yes, no, headless] = [true, false, undefined].map((answer) => scratchChat(scratch, { answer }));
    const results = [
      await yes.run('cat .env'),
      await yes.run('touch $(echo made)'),
      await no.run('touch made'),
      await headless.run('touch made'),
    ];

    expect(results.map(({ status }) => status)).to.deep.equal(['blocked', 'blocked', 'denied', 'denied']);
    expect([yes.questions, existsSync(join(scratch.cwd, 'made'))]).to.deep.equal([[], false]);
    expect(auditedEvents(scratch).map(({ kind, data }) => `${kind} ${data.risk_level}`)).to.deep.equal([
      'run_command_blocked dangerous',
      'run_command_blocked unknown',
      'run_command_denied confirm',
      'run_command_denied confirm',
    ]);
  });

  it('does nothing that cannot be audited', async () => {
    const scratch = scratchHome();
    for (const blocker of [join(scratch.home, '.local'), scratch.paths.runtime]) writeFileSync(blocker, '');
    const result = await scratchChat(scratch, { answer: true }).run('touch made');
    expect([result.status, existsSync(join(scratch.cwd, 'made'))]).to.deep.equal(['blocked', false]);
    expect(result.text).to.include('audit log');
  });

  it("shows each stage's expanded argv, folder and grants", async () => {
    const scratch = scratchHome();
    scratch.write('a b\x1b[2K.txt', '');
    const chat = scratchChat(scratch, { answer: false });
    await chat.run('cat ./*.txt 2>&1 | tee out');
    expect(chat.questions[0].details).to.deep.equal([
      String.raw`$ cat $'./a b\x1b[2K.txt' 2>&1`,
      `    in ${scratch.cwd}`,
      '    sandboxed: read-only, no network',
      '| tee out',
      `    in ${scratch.cwd}`,
      `    sandboxed, with workspace-write (change files in ${scratch.cwd})`,
      'For up to 15 s.',
    ]);
  });

  it('redacts before it caps, so that no cut leaves part of a secret', async () => {
    const scratch = scratchHome();
    scratch.writeConfig('[limits]\nbytes_per_command = 2000');
    const key = `-----BEGIN PRIVATE KEY-----\n${`${'MIIEv'.repeat(12)}\n`.repeat(40)}-----END PRIVATE KEY-----\n`;
    scratch.write('log', `first\n${key}${`seen ${TOKEN}\n`.repeat(20_000)}${key}last\n`);
    const { text } = await scratchChat(scratch).run('cat log');
    expect(text)
      .to.match(/first[^]*is cut here[^]*last$/)
      .and.not.match(/ghp_|a1B2|MIIE/);
    expect(Buffer.byteLength(text)).to.be.at.most(2000);
  });

  it('tells the model what the sandbox denied, for a link that was swapped after the check', async () => {
    const scratch = scratchHome();
    const [log, secret] = [scratch.write('app.log', 'fine'), scratch.write(`${scratch.home}/.ssh/key`, 'canary')];
    const approve = async () => {
      rmSync(log);
      symlinkSync(secret, log);
      return true;
    };
    const { text } = await scratchChat(scratch, { approve }).run('cat app.log && touch made');
    expect(text).to.include("may come from aic's sandbox").and.not.include('canary');
  });

  it('masks secrets from a recursive read, and says which', async () => {
    const scratch = scratchHome();
    for (const file of ['../app/.env', '../app/node_modules/x/tls.key', '../app/plain']) scratch.write(file, 'canary');
    const { text } = await scratchChat(scratch).run('grep -rl canary . 2>/dev/null', { cwd: '../app' });
    expect(text).to.match(/masked secret files: \S+\/\.env, \S+\/tls\.key\.\n\.\/plain$/);
  });

  it('reads a repository, but not the secrets that are committed in it', async () => {
    const scratch = scratchHome();
    const git = (...args) => execFileSync('git', args, { cwd: scratch.cwd, env: scratch.env });
    for (const file of ['.env', 'app.txt']) scratch.write(file, `${file} canary\n`);
    git('init', '-q');
    git('add', '.');
    git('-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', 'commit', '-qm', 'first');
    for (const file of ['.env', 'app.txt']) scratch.write(file, 'changed\n');
    const chat = scratchChat(scratch);

    expect((await chat.run('git show')).text)
      .to.include('app.txt canary')
      .and.not.include('.env canary');
    expect((await chat.run('git shortlog -sn')).text).to.include('Ada');
    const [, advice] = /by adding: (.*)/.exec((await chat.run('git diff')).text);
    expect((await chat.run(`git diff ${advice}`)).text).to.include('+changed');
  });

  it('asks before a recursive read of a folder that it could not search whole', async () => {
    const scratch = scratchHome();
    mkdirSync(Buffer.concat([Buffer.from(`${scratch.cwd}/`), Buffer.of(0xff)]));
    const result = await scratchChat(scratch).run('grep -r x .');
    expect(result.status).to.equal('denied');
    expect(result.text).to.include('secret files');
  });

  it('asks first where there is no sandbox', async () => {
    const chat = scratchChat(scratchHome({ AIC_LANDLOCK_ABI: '0' }), { answer: true });
    expect((await chat.run('echo hello')).text).to.include('hello');
    expect(chat.questions[0].details).to.include('    unconfined, since this host has no sandbox');
  });

  it('holds a command to 30 s, stops it in time, and names a bad folder', async () => {
    const scratch = scratchHome();
    scratch.writeConfig('[limits]\nseconds_per_command = 0.05');
    const chat = scratchChat(scratch, { answer: false });
    await chat.run('touch made', { timeout_secs: 500 });
    expect(chat.questions[0].details.at(-1)).to.equal('For up to 30 s.');
    expect(await chat.run('sleep 20')).to.include({ status: 'timeout' });
    expect((await chat.run('ls', { cwd: 'absent' })).text).to.include('absent is not a folder');
  });

  it('rejects on abort, and audits that too', async () => {
    const scratch = scratchHome();
    const controller = new AbortController();
    const call = scratchChat(scratch)
      .pipeline.call('run_command', { command: 'sleep 20' }, controller.signal)
      .catch((error) => error);
    await waitFor('the intent', () => auditedEvents(scratch).length > 0);
    controller.abort();
    expect((await call).name).to.equal('AbortError');
    expect(auditedEvents(scratch).at(-1).data.status).to.equal('aborted');
  });

  it('restores the aliases of this chat, and asks before a real value could leave', async function () {
    needsPrograms(this, 'curl');
    await withServer(LOOPBACK, '', async (port, requests) => {
      const scratch = scratchHome();
      scratch.writeConfig('[policy]\nallow = ["curl *"]');
      scratch.write('log', 'from 203.0.113.9 once\n');
      const chat = scratchChat(scratch, { answer: false });
      const [alias] = (await chat.run('cat log')).text.match(/ipv4_\w+/);

      expect((await chat.run(`grep -F ${alias} log`)).text).to.include(`from ${alias} once`);
      expect((await scratchChat(scratch).run(`grep -F ${alias} log`)).exitCode).to.equal(1);
      await chat.run(`curl -s http://127.0.0.1:${port}/plain`);
      expect((await chat.run(`curl -s http://127.0.0.1:${port}/${alias}`)).status).to.equal('denied');
      expect([requests, chat.questions.length]).to.deep.equal([['/plain'], 1]);
      expect(chat.questions[0].details[0]).to.include('/203.0.113.9');
    });
  });

  it("asks once per chat for docker, and not at all if the user's config enables it", async function () {
    needsPrograms(this, 'docker');
    const scratch = scratchHome();
    scratch.env.DOCKER_HOST = `unix://${scratch.root}/engine.sock`;
    await withServer(`${scratch.root}/engine.sock`, '[{"Id":"abcdef0123456789","Names":["/web"]}]', async () => {
      expect((await scratchChat(scratch).run('docker ps -q')).status).to.equal('denied');
      const chat = scratchChat(scratch, { answer: true });
      const results = await Promise.all([chat.run('docker ps -q'), chat.run('docker ps -aq')]);
      expect(results.map(({ text }) => text)).to.deep.equal(Array(2).fill('[aic] Exit code 0.\nabcdef012345'));
      expect(chat.questions).to.have.length(1);
      scratch.writeConfig('[sandbox]\nenable = ["docker"]');
      expect((await scratchChat(scratch).run('docker ps -q')).exitCode).to.equal(0);
    });
  });

  describe('after a yes', () => {
    it('changes a file, also beside a secret', async () => {
      const scratch = scratchHome();
      scratch.write('.env', 'canary');
      const file = scratch.write('app.conf', 'port=1\n');
      const line = 'sed -i s/1/2/ app.conf && mkdir old && cp app.conf old/ && touch new';
      expect((await scratchChat(scratch, { answer: true }).run(line)).text).to.equal('[aic] Exit code 0.');
      expect([file, join(scratch.cwd, 'old/app.conf')].map((path) => readFileSync(path, 'utf8'))).to.deep.equal(
        Array(2).fill('port=2\n'),
      );
      expect(auditedEvents(scratch)[0]).to.deep.nested.include({
        kind: 'run_command_confirmed',
        'data.unconfined': false,
      });
    });

    it('changes a file outside the workspace, which a cwd does not move, unconfined', async () => {
      const scratch = scratchHome();
      const chat = scratchChat(scratch, { answer: true });
      await chat.run('touch made', { cwd: scratch.home });
      expect(existsSync(join(scratch.home, 'made'))).to.equal(true);
      expect(chat.questions[0].details.join('\n')).to.include('unconfined: it has all of your rights');
    });

    it('makes a request', async function () {
      needsPrograms(this, 'curl');
      await withServer(LOOPBACK, 'restarted', async (port, requests) => {
        const chat = scratchChat(scratchHome(), { answer: true });
        const { text } = await chat.run(`curl -s -X POST http://localhost:${port}/restart`);
        expect([text, requests]).to.deep.equal(['[aic] Exit code 0.\nrestarted', ['/restart']]);
        expect(chat.questions[0].details.join('\n')).to.include('sandboxed, with network');
      });
    });

    it('commits', async function () {
      needsPrograms(this, 'git');
      const scratch = scratchHome();
      scratch.write(`${scratch.home}/.gitconfig`, '[user]\nname = A\nemail = a@example.com\n');
      scratch.write('file', 'x');
      execFileSync('git', ['init', '-q'], { cwd: scratch.cwd, env: scratch.env });
      const chat = scratchChat(scratch, { answer: true });
      await chat.run("git add file && git commit -m 'Add a file'");
      expect((await chat.run('git log --format=%s')).text).to.equal('[aic] Exit code 0.\nAdd a file');
    });

    it('signals a process', async function () {
      needsPrograms(this, 'kill');
      await withSleeper(async (child) => {
        await scratchChat(scratchHome(), { answer: true }).run(`kill ${child.pid}`);
        expect(await waitFor('the child to end', () => child.signalCode)).to.equal('SIGTERM');
      });
    });

    it("runs the project's tests with the user's PATH, none of aic's keys and ten minutes", async function () {
      needsPrograms(this, 'npm');
      const scratch = scratchHome({ MODEL_KEY: 'canary-key', npm_config_update_notifier: 'false' });
      scratch.writeConfig('[llm.providers.p]\napi_key = "env:MODEL_KEY"');
      scratch.write('../tools/own-runner', '#!/bin/sh\necho "passed [$MODEL_KEY]" > report', 0o755);
      scratch.write('package.json', '{"scripts":{"test":"own-runner"}}');
      scratch.env.PATH = `${scratch.root}/tools:${scratch.env.PATH}`;
      const chat = scratchChat(scratch, { answer: true });

      expect((await chat.run('npm test')).exitCode).to.equal(0);
      expect(readFileSync(join(scratch.cwd, 'report'), 'utf8')).to.equal('passed []\n');
      expect(chat.questions[0].details.join('\n')).to.match(/unconfined[^]*For up to 10 min/);
    });
  });
});
