import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { startModelServer } from '@aic/test-kit/model-server';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { expect } from 'chai';

const LOG = "compiling\nmain.c:2:10: error: 'total' undeclared\nmake: *** [Makefile:2: app] Error 1\n";
const ANSWER = '**total** is never declared [L2] [L99].\n\nList the sources:\n\n```sh\nls -l\n```\n';

describe('aic, with a model', () => {
  let server;
  let home;
  const explain = async (args = [], options = {}) =>
    JSON.parse((await runAic(home, ['--json', ...args], { input: LOG, ...options })).stdout);

  beforeEach(async () => {
    server = await startModelServer(ANSWER);
    home = scratchHome();
    home.writeConfig(server.config('openai'));
  });
  afterEach(() => server.close());

  for (const format of ['openai', 'anthropic']) {
    it(`gives the cause, real evidence and a rated fix through ${format}`, async () => {
      home.writeConfig(server.config(format));
      const { source, cause, evidence, fixes } = await explain();
      expect({ source, cause, fixes }).to.deep.equal({
        source: 'model',
        cause: 'total is never declared.',
        fixes: [{ command: 'ls -l', why: 'List the sources.', tier: 'safe' }],
      });
      expect(evidence.map(({ line }) => line))
        .to.include(2)
        .and.not.to.include(99);
      expect(server.requests[0].problems).to.deep.equal([]);
    });
  }

  it('sends what --dry-run shows: the cited source, and no secret', async () => {
    home.write('main.c', 'char *password = "hunter2";\nint f() { return total; }\n');
    home.write('.env', 'A=canary-one\n');
    symlinkSync(home.write('../outside.c', 'canary-two\n'), join(home.cwd, 'link.c'));
    const input = `${LOG}.env:1:1: error: bad\nlink.c:1:1: error: mail jo@example.com\n`;
    const preview = await explain(['--dry-run'], { input });
    expect(server.requests).to.have.length(0);
    await explain([], { input });
    expect(server.requests[0].body.messages).to.deep.equal(preview.messages);
    expect(server.requests[0].prompt)
      .to.include('return total;')
      .and.not.to.match(/hunter2|canary|jo@example/);
  });

  it('sends a question word for word', async () => {
    const { messages } = await explain(['--dry-run', 'is', 'the', 'disk', 'or', 'the', 'CPU', 'full']);
    expect(messages[1].content).to.include('Question: is the disk or the CPU full');
  });

  it('fits a small window, and keeps the cause', async () => {
    home.writeConfig(server.config('openai', 'context_tokens = 1000'));
    const noise = Array.from({ length: 5000 }, (_, n) => `step ${n} ${(n * 7919).toString(36).repeat(12)}\n`).join('');
    const { prompt_tokens: tokens, messages } = await explain(['--dry-run'], { input: noise + LOG + noise });
    expect(tokens).to.be.at.most(750);
    expect(messages[1].content).to.include("'total' undeclared");
  });

  it('caches for a day, by folder and language', async () => {
    const source = async (...args) => (await explain(...args)).source;
    expect([await source(), await source(), await source(['--no-cache'])]).to.deep.equal(['model', 'cache', 'model']);
    expect([await source([], { cwd: home.home }), await source([], { env: { LANG: 'ko_KR.UTF-8' } })]).to.deep.equal([
      'model',
      'model',
    ]);
    const answers = join(home.paths.cache, 'answers');
    const yesterday = new Date(Date.now() - 25 * 3600_000);
    for (const name of readdirSync(answers)) utimesSync(join(answers, name), yesterday, yesterday);
    expect(await source()).to.equal('model');
  });

  it('prints the digest and exits with 1 when the stream is cut, and caches nothing', async () => {
    server.script({ text: 'Half an ans', fault: 'cut' }, ANSWER);
    const { code, stdout, stderr } = await runAic(home, [], { input: LOG });
    expect(code).to.equal(1);
    expect(stdout).to.include("'total' undeclared").and.not.to.include('Half');
    expect(stderr).to.include('scripted');
    expect((await explain()).source).to.equal('model');
  });

  it('asks no model under --offline, or when a rule knows', async () => {
    expect((await explain(['--offline'])).source).to.equal('digest');
    expect((await runAic(home, ['run', '--', 'git', 'brnch'])).stderr).to.include('git branch');
    expect(server.requests).to.have.length(0);
  });

  it('turns aliases back, and strips escapes', async () => {
    const input = 'error: the quorum at 10.0.0.5 is lost\n';
    const alias = (await runAic(home, ['redact'], { input: '10.0.0.5' })).stdout;
    server.script(`\x1b]0;title\x07Check ${alias}.`);
    expect((await runAic(home, [], { input })).stdout).to.match(/^Check 10\.0\.0\.5\.\n/);
    expect(server.requests[0].prompt).to.include(alias).and.not.to.include('10.0.0.5');
  });

  it('streams styled text to a terminal, until Ctrl-C', async () => {
    server.script({ text: 'It is **never** declared. ', fault: 'stall' });
    const terminal = new TestTerminal(home, [process.execPath, binPath('aic'), '--file', home.write('log', LOG)]);
    try {
      await terminal.shows('It is never declared.');
      expect(terminal.raw).to.include('\x1b[1m');
      terminal.type('\x03');
      expect(await terminal.exited()).to.equal(130);
    } finally {
      terminal.close();
    }
  });
});
