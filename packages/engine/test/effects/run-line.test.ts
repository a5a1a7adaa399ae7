import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { OutputBuffer } from '@aic/engine/effects/output-buffer';
import { readyStage } from '@aic/engine/effects/ready-stage';
import { runLine } from '@aic/engine/effects/run-line';
import { resolveSettings } from '@aic/engine/sandbox/settings';
import { sandboxSupport } from '@aic/engine/sandbox/support';
import { needsLandlock } from '@aic/test-kit/confined';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { isRunning } from '@aic/test-kit/sleeper';
import { waitFor } from '@aic/test-kit/wait-for';

const sh = (script, more = {}) => ({ command: ['sh', '-c', script], ...more });

/** Runs `[join, ...stages]` pipelines with the classifier out of the way. Stages are unconfined unless they say otherwise. */
function run(scratch, pipelines, bounds = {}) {
  const engine = scratchEngine(scratch);
  const defaults = { env: {}, cwd: scratch.cwd, stdout: 'keep', stderr: 'keep', unconfined: true };
  const settings = resolveSettings(engine, { enable: ['workspace-write'] }, scratch.cwd);
  const ready = (stage) =>
    readyStage(
      engine,
      sandboxSupport(engine),
      { ...defaults, ...stage },
      { workspace: scratch.cwd, settings, secrets: [] },
    );
  const planned = pipelines.map(([join, ...stages]) => ({ join, prepare: () => Promise.all(stages.map(ready)) }));
  return runLine(planned, { timeoutMs: 20_000, headBytes: 65_536, tailBytes: 1024, maxBytes: Infinity, ...bounds });
}

describe('runLine', () => {
  before(function () {
    needsLandlock(this);
  });

  it('ends a producer by SIGPIPE when its reader is done', async () => {
    const stages = [
      { command: ['yes'], unconfined: false },
      { command: ['head', '-n2'], unconfined: false },
    ];
    const { ending, exitCode, stdout, stderr } = await run(scratchHome(), [[';', ...stages]]);
    expect([ending, exitCode, stdout.head, stderr.head]).to.deep.equal(['exited', 0, 'y\ny\n', '']);
  });

  it('joins pipelines as a shell does', async () => {
    const line = [
      [';', sh('exit 3')],
      ['&&', sh('echo a')],
      ['||', sh('echo b')],
      ['||', sh('echo c')],
      ['&&', sh('echo d')],
      [';', sh('exit 4'), sh('exit 5')],
    ];
    const { exitCode, stdout } = await run(scratchHome(), line);
    expect([exitCode, stdout.head]).to.deep.equal([5, 'b\nd\n']);
  });

  it('redirects stderr into a pipe, into stdout in order, or nowhere', async () => {
    const both = 'echo 1; echo 2 >/dev/stderr; echo 3';
    const { stdout, stderr } = await run(scratchHome(), [
      [';', sh(both, { stderr: 'stdout' }), { command: ['tr', '123', 'abc'] }],
      [';', sh(both, { stderr: 'stdout' })],
      [';', sh(both, { stderr: 'discard' })],
      [';', sh(both, { stdout: 'discard' })],
    ]);
    expect([stdout.head.replaceAll('\n', ''), stderr.head]).to.deep.equal(['abc12313', '2\n']);
  });

  it('gives 127 for a missing program, and an end of input to the stage after it', async () => {
    const missing = { command: ['no-such-program'] };
    const { exitCode, stdout, failures } = await run(scratchHome(), [
      [';', missing, { command: ['wc', '-c'] }],
      [';', missing],
    ]);
    expect([exitCode, stdout.head.trim(), failures[0]]).to.deep.equal([127, '0', 'no-such-program: command not found']);
  });

  for (const unconfined of [false, true]) {
    it(`ends the whole group of ${unconfined ? 'an unconfined' : 'a confined'} command on abort, SIGTERM or not`, async () => {
      const scratch = scratchHome();
      const controller = new AbortController();
      const script = `trap '' TERM; echo so far; sleep 100 & echo $$ $! > pids.new; mv pids.new pids; wait`;
      const running = run(
        scratch,
        [
          [';', sh(script, { unconfined })],
          [';', sh('touch after')],
        ],
        { signal: controller.signal },
      );
      await waitFor('the command to start', () => existsSync(join(scratch.cwd, 'pids')));
      const pids = readFileSync(join(scratch.cwd, 'pids'), 'utf8').split(' ').map(Number);
      expect(pids.map(isRunning)).to.deep.equal([true, true]);
      controller.abort();

      const { ending, exitCode, stdout } = await running;
      expect([ending, exitCode, stdout.head]).to.deep.equal(['aborted', null, 'so far\n']);
      await waitFor('the group to end', () => !pids.some(isRunning));
      expect(existsSync(join(scratch.cwd, 'after'))).to.equal(false);
    });
  }

  it('stops at its time limit, and at its limit of bytes', async () => {
    expect(await run(scratchHome(), [[';', sh('sleep 100')]], { timeoutMs: 50 })).to.include({ ending: 'timeout' });
    const { ending, stdout } = await run(scratchHome(), [[';', { command: ['yes'] }]], { maxBytes: 1e6 });
    expect(ending).to.equal('overflow');
    expect(stdout.head.length + stdout.tail.length).to.be.within(65_000, 65_536 + 1024);
  });

  it('does not wait for what a command leaves in the background, and ends it', async () => {
    const { ending, stdout } = await run(scratchHome(), [[';', sh('sleep 100 & echo $!')]]);
    expect(ending).to.equal('exited');
    await waitFor('the leftover to end', () => !isRunning(Number(stdout.head)));
  });

  it("passes on neither aic's keys nor unlisted variables, confined or not", async () => {
    const scratch = scratchHome({
      OWN: 'k',
      OTHER: 'k',
      NODE_AUTH_TOKEN: 'k',
      AIC_WEBHOOK_SECRET: 'k',
      NODE_ENV: 'test',
      WANTED: '1',
    });
    scratch.writeConfig('[llm.providers.p]\napi_key = "env:OWN"\n[sandbox]\nenv_pass = ["WANTED", "OWN", "AIC_*"]');
    const envOf = async (unconfined) => (await run(scratch, [[';', { command: ['env'], unconfined }]])).stdout.head;
    const [confined, unconfined] = [await envOf(false), await envOf(true)];
    expect(confined + unconfined).to.not.match(/=k$/m);
    expect(confined).to.include('PATH=/usr/local/sbin:').and.not.include('NODE_ENV');
    expect(unconfined).to.include(`PATH=${scratch.env.PATH}\n`).and.include('NODE_ENV=test').and.include('WANTED=1');
  });

  it('leaves no descriptor open', async () => {
    const count = () => readdirSync('/proc/self/fd').length;
    const line = [
      [';', sh('touch made', { unconfined: false }), { command: ['cat'] }, { command: ['no-such-program'] }],
    ];
    await run(scratchHome(), line);
    const before = count();
    for (let round = 0; round < 2; round++) await run(scratchHome(), line);
    await waitFor('the descriptors to close', () => count() <= before);
  });
});

describe('OutputBuffer', () => {
  it('keeps a start and an end that are made of whole words, however the text arrives', () => {
    const words = fc.array(fc.constantFrom('token-1234 ', 'é한\n', 'x '), { maxLength: 60 });
    fc.assert(
      fc.property(words, fc.integer({ min: 1, max: 40 }), (parts, size) => {
        const [text, buffer] = [parts.join(''), new OutputBuffer(50, 30)];
        const bytes = Buffer.from(text);
        for (let at = 0; at < bytes.length; at += size) buffer.write(bytes.subarray(at, at + size));
        const { head, tail, omittedBytes } = buffer.finish();

        expect(Buffer.byteLength(head + tail) + omittedBytes).to.equal(bytes.length);
        expect([text.startsWith(head), text.endsWith(tail), omittedBytes > 0]).to.deep.equal([
          true,
          true,
          bytes.length > 80,
        ]);
        expect(['', 'token-1234', 'é한', 'x']).to.include.members(`${head} ${tail}`.split(/\s/));
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});
