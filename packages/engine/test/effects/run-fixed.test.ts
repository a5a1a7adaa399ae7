import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { saveProbeGrant } from '@aic/engine/effects/probe-grants';
import { runFixed } from '@aic/engine/effects/run-fixed';
import { needsLandlock } from '@aic/test-kit/confined';
import { auditedEvents, scratchChat } from '@aic/test-kit/scratch-chat';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';

describe('runFixed', () => {
  before(function () {
    needsLandlock(this);
  });

  it('runs a probe confined, and audits its start and end', async () => {
    const scratch = scratchHome();
    const result = await runFixed(scratchEngine(scratch), ['cat', '/proc/self/status']);
    expect(result).to.include({ status: 'ok', exitCode: 0, truncated: false });
    expect(result.stdout).to.match(/^NoNewPrivs:\t1/m);
    expect(auditedEvents(scratch).map(({ kind }) => kind)).to.deep.equal(['probe_command', 'probe_command_finished']);
  });

  it("confines aic's own probe even where its argv is not a safe one", async () => {
    const scratch = scratchHome();
    const result = await runFixed(scratchEngine(scratch), ['touch', 'made'], { cwd: scratch.cwd });
    expect([result.status, existsSync(join(scratch.cwd, 'made'))]).to.deep.equal(['denied', false]);
  });

  it('answers for a missing program without starting or recording anything', async () => {
    const scratch = scratchHome();
    expect(await runFixed(scratchEngine(scratch), ['no-such-program'])).to.include({
      status: 'unavailable',
      exitCode: null,
    });
    expect(existsSync(scratch.paths.state)).to.equal(false);
  });

  it('tells a failure, a timeout and a full buffer apart', async () => {
    const engine = scratchEngine();
    const [failed, slow, long] = await Promise.all([
      runFixed(engine, ['ls', '/no-such-folder']),
      runFixed(engine, ['sleep', '20'], { timeoutMs: 50 }),
      runFixed(engine, ['seq', '99999999'], { maxBytes: 7 }),
    ]);
    expect([failed.status, failed.exitCode, slow.status]).to.deep.equal(['error', 2, 'timeout']);
    expect(long).to.include({ status: 'ok', stdout: '1\n2\n3\n', truncated: true });
  });

  it('still runs with no sandbox, and with no folder to audit in', async () => {
    const scratch = scratchHome({ AIC_LANDLOCK_ABI: '0' });
    for (const blocker of [join(scratch.home, '.local'), scratch.paths.runtime]) writeFileSync(blocker, '');
    const engine = scratchEngine(scratch);
    expect(await runFixed(engine, ['echo', 'hello'])).to.include({ status: 'ok', stdout: 'hello\n' });
    expect(engine.warnings.join()).to.include('not audited');
  });

  it("obeys the user's deny rules", async () => {
    const scratch = scratchHome();
    scratch.writeConfig('[policy]\ndeny = ["echo"]');
    expect(await runFixed(scratchEngine(scratch), ['echo', 'hello'])).to.include({ status: 'denied', stdout: '' });
  });

  it("runs a plugin's unlisted program only with a grant for that plugin and that argv, which run_command ignores", async () => {
    const scratch = scratchHome();
    scratch.write('bin/cache-cli', '#!/bin/sh\necho "$1"', 0o755);
    scratch.env.PATH = `${scratch.cwd}/bin:${scratch.env.PATH}`;
    const probe = (plugin, word) => runFixed(scratchEngine(scratch), ['cache-cli', word], { plugin });

    expect(await probe('cache', 'info')).to.include({ status: 'denied', needsGrant: true });
    await saveProbeGrant(scratchEngine(scratch), { plugin: 'cache', argv: ['cache-cli', 'info'] });
    expect(await probe('cache', 'info')).to.include({ status: 'ok', stdout: 'info\n' });
    expect([(await probe('cache', 'flush')).status, (await probe('other', 'info')).status]).to.deep.equal([
      'denied',
      'denied',
    ]);
    expect(await scratchChat(scratch, { answer: true }).run('cache-cli info')).to.include({ status: 'blocked' });
  });

  it("needs no grant for a plugin's safe command, and takes none for a dangerous one", async () => {
    const scratch = scratchHome();
    const engine = scratchEngine(scratch);
    const argv = ['cat', scratch.write(`${scratch.home}/.ssh/key`, 'canary')];
    await saveProbeGrant(engine, { plugin: 'p', argv });
    expect(await runFixed(engine, ['echo', 'x'], { plugin: 'p' })).to.include({ status: 'ok' });
    expect(await runFixed(engine, argv, { plugin: 'p' }))
      .to.include({ status: 'denied', stdout: '' })
      .and.not.have.property('needsGrant');
  });
});
