import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startModelServer } from '@aic/test-kit/model-server';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { expect } from 'chai';

describe('the offer of a fix', () => {
  let home;
  let server;
  let terminal;
  const ran = () => existsSync(join(home.cwd, 'ran'));
  const audited = (kind) => {
    const log = join(home.paths.state, 'audit.log');
    const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [];
    return lines.filter((line) => line.includes(`"${kind}"`));
  };
  const expectOneRun = (acceptedBy) => {
    expect(audited('fix_run')).to.have.length(1);
    expect(audited('fix_run')[0]).to.include(`"accepted_by":"${acceptedBy}"`).and.include('chmod +x ./job.sh');
    expect(audited('fix_finished')[0]).to.include('"exit_code":0');
  };
  const withModel = async (answer) => home.writeConfig((server = await startModelServer(answer)).config('openai'));
  const runInTerminal = async () => {
    terminal = new TestTerminal(home, [process.execPath, binPath('aic'), 'run', '--', './job.sh']);
    await terminal.shows('[y/N]');
  };

  beforeEach(() => {
    home = scratchHome();
    home.write('job.sh', '#!/bin/sh\necho "$@" >ran\n');
  });
  afterEach(async () => {
    terminal?.close();
    await server?.close();
    server = undefined;
  });

  it('runs nothing without a terminal, until --yes, and audits the run', async () => {
    await runAic(home, ['run', '--', './job.sh']);
    expect((await runAic(home, ['fix', '--dry-run'])).stdout).to.include('chmod');
    const { fixes } = JSON.parse((await runAic(home, ['fix', '--dry-run', '--json'])).stdout);
    expect(fixes[0].command).to.include('chmod');
    expect((await runAic(home, ['fix', '--yes', '--json'])).code).to.equal(2);
    expect((await runAic(home, ['fix'])).stderr).to.include('no terminal');
    expect((await runAic(home, ['fix', '--yes'], { env: { AIC_NO_RUN: '1' } })).stderr).to.include('AIC_NO_RUN');
    expect(ran()).to.equal(false);

    expect((await runAic(home, ['fix', '--yes'])).code).to.equal(0);
    expect(ran()).to.equal(true);
    expectOneRun('--yes');
    expect((await runAic(home, ['fix', '--yes'])).stderr).to.include('no fix left');
  });

  it('does not offer again a fix that failed', async () => {
    const fixes = async () => JSON.parse((await runAic(home, ['--json'])).stdout).fixes;
    await runAic(home, ['run', '--', 'git', 'brnch']);
    expect(await fixes()).to.have.length(1);
    expect((await runAic(home, ['fix', '--yes'])).code).to.equal(128);
    await runAic(home, ['run', '--', 'git', 'brnch']);
    expect(await fixes()).to.deep.equal([]);
  });

  it("runs a rule's fix under AIC_AUTO_RUN, and never a model's", async () => {
    await withModel('Odd.\n```sh\ntouch ran\n```');
    const env = { AIC_AUTO_RUN: '1' };
    await runAic(home, [], { input: 'error: the flux is low\n', env });
    expect((await runAic(home, ['fix', '--yes'])).stderr).to.include("a model's fix needs a yes");
    expect(ran()).to.equal(false);
    await runAic(home, ['run', '--', './job.sh'], { env: { ...env, AIC_NO_RUN: '1' } });
    expect(ran()).to.equal(false);
    await runAic(home, ['run', '--', './job.sh'], { env });
    expect(ran()).to.equal(true);
    expectOneRun('AIC_AUTO_RUN');
  });

  it("does not run a rule's fix that is dangerous, whatever is set", async () => {
    home.writeConfig('[policy]\ndeny = ["chmod"]\n');
    await runAic(home, ['run', '--', './job.sh'], { env: { AIC_AUTO_RUN: '1' } });
    expect((await runAic(home, ['fix', '--yes'])).stderr).to.include('it is dangerous');
    expect(ran()).to.equal(false);
  });

  for (const [keys, runs] of [
    ['y\r', true],
    ['\r', false],
    ['yarn test\r', false],
    ['\x03', false],
  ]) {
    it(`${runs ? 'runs' : 'does not run'} it for ${JSON.stringify(keys)}`, async () => {
      await runInTerminal();
      terminal.type(keys);
      expect(await terminal.exited()).to.equal(126);
      expect(ran()).to.equal(runs);
      if (runs) expectOneRun('user');
      else expect(audited('fix_run')).to.eql([]);
    });
  }

  it('lets it be edited first', async () => {
    await runInTerminal();
    terminal.type('e\r');
    await terminal.shows('$ chmod');
    terminal.type(' edited\r');
    await terminal.exited();
    expect(readFileSync(join(home.cwd, 'ran'), 'utf8')).to.equal('edited\n');
  });

  it('opens a chat to ask the model instead, where a dangerous fix is not offered', async () => {
    await withModel('Start again.\n```sh\nrm -rf ./no-such-folder\n```');
    await runInTerminal();
    terminal.type('a\r');
    await terminal.shows('Start again.');
    terminal.type('/fix-preview\r');
    await terminal.shows('(dangerous)');
    terminal.type('exit\r');
    await terminal.exited();
    expect(terminal.text.slice(terminal.text.indexOf('Start again.')))
      .to.include('Nothing was run.')
      .and.not.to.include('[y/N]');
  });
});
