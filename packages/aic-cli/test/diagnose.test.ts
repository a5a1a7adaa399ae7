import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { stripVTControlCharacters } from 'node:util';
import { createHost } from '@aic/engine/host/create-host';
import { startModelServer } from '@aic/test-kit/model-server';
import { binPath, runAic } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { renderAnalysis } from '../src/diagnose/render-diagnosis.ts';

// The machine that runs these may have faults of its own, so each test looks only for the one that it made.
describe('aic diagnose', () => {
  let listener, port, taken, model;
  before(async () => {
    model = await startModelServer();
    listener = createServer().listen(0, '127.0.0.1');
    await once(listener, 'listening');
    ({ port } = listener.address());
    taken = `port ${port} is in use`;
  });
  after(() => Promise.all([model.close(), once(listener.close(), 'close')]));

  function homeWithModel(...replies) {
    const home = scratchHome();
    home.writeConfig(model.config());
    model.script(...replies);
    model.requests.length = 0;
    return home;
  }

  it('prints one document, saves a bundle and is audited', async () => {
    const home = homeWithModel('1. An old server still runs [ports].');
    const words = `port ${port} is in use is it`.split(' ');
    const { code, stdout } = await runAic(home, ['diagnose', ...words, '--json', '--bundle', '--name', 'night']);
    const { schema_version, diagnosis } = JSON.parse(stdout);
    expect([code, schema_version]).to.deep.equal([0, 1]);
    expect(diagnosis).to.include({ symptom: words.join(' '), analysis: '1. An old server still runs [ports].' });
    const [first] = diagnosis.auto_findings;
    expect(first).to.include({ rule_id: 'port.taken', probe_id: 'ports', severity: 'warn', source: 'measured' });
    expect(first.culprit).to.include({ pid: process.pid });
    expect(diagnosis.probes.filter(({ status }) => status === 'error')).to.deep.equal([]);
    expect(diagnosis.probes.map(({ id }) => id))
      .to.include('disk')
      .and.not.include('tmp_big');
    expect(diagnosis.bundle).to.match(/\/\.aic\/bundles\/night-\d{8}-\d{6}\.md$/);
    expect(readFileSync(diagnosis.bundle, 'utf8')).to.include(`Port ${port} is taken`).and.include('An old server');
    expect((await runAic(home, ['audit', 'search', '--kind', 'headless_diagnose'])).stdout).to.include('port');
  });

  it('keeps its findings when the provider fails, and exits with 3 for --fail-on', async () => {
    const { code, stdout, stderr } = await runAic(homeWithModel({ status: 401 }), [
      'diagnose',
      taken,
      '--fail-on=warn',
    ]);
    expect(code).to.equal(3);
    expect(stdout).to.match(new RegExp(`^WARN  Port ${port} is taken by .*\\n +Next: `));
    expect(stderr).to.include('There is no analysis');
  });

  it('runs as under cron, with no PATH, nowhere to write and an input that never ends', async () => {
    const HOME = scratchHome().write('not-a-folder', '');
    const env = { HOME, XDG_RUNTIME_DIR: HOME };
    const child = spawn(process.execPath, [binPath('aic'), 'diagnose', taken, '--bundle'], { env, detached: true });
    const [stdout, stderr] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, 'close')]);
    expect(child.exitCode, stderr.join('')).to.equal(0);
    expect(stdout.join('')).to.include(`Port ${port} is taken`);
    expect(stderr.join('')).to.include('The bundle could not be saved');
  });

  it("renders the model's markdown on a terminal, and leaves it as written in a pipe", () => {
    const shown = (isTTY) =>
      stripVTControlCharacters(renderAnalysis('**Likely**: `nginx`', { isTTY, columns: 80 }).at(-1));
    expect([shown(true).startsWith('Likely: '), shown(false)]).to.deep.equal([true, '**Likely**: `nginx`']);
  });

  it('refuses a time that it cannot read', async () => {
    const { code, stderr } = await runAic(scratchHome(), ['diagnose', '--since', 'lunch']);
    expect([code, stderr.includes('lunch')]).to.deep.equal([2, true]);
  });

  it('is what a plugin gets from its Host, with deeper probes for a symptom and no model unless asked', async () => {
    const host = createHost(scratchEngine(homeWithModel('Unasked.')));
    const report = await host.diagnose({ symptom: `${taken} after the deploy`, since: '10m' });
    expect(report).to.include({ analysis: null, bundle: null });
    expect(report.auto_findings[0].subject).to.equal(`port ${port}`);
    expect(report.probes.map(({ id }) => id)).to.include('git');
    expect(model.requests).to.deep.equal([]);

    const { facts, evidence } = await host.observe();
    expect(facts.ports.listeners.map((each) => each.port)).to.include(port);
    expect(evidence).to.include('## memory');
  });
});

describe('aic probes', () => {
  it('lists the catalog', async () => {
    const { probes } = JSON.parse((await runAic(scratchHome(), ['probes', 'list', '--json'])).stdout);
    expect(probes.find(({ id }) => id === 'disk')).to.deep.include({ topics: ['disk'], plugin: null });
    const named = ['fd', 'process', 'git', 'docker_df', 'docker_ps', 'docker_images', 'tmp_big', 'tmp_recent'];
    expect(probes.map(({ id }) => id)).to.include.members(named);
  });

  it('runs one, and fails if it could not look or does not exist', async () => {
    const home = scratchHome();
    const [host, git, typo] = await Promise.all(
      ['host', 'git', 'dsik'].map((id) => runAic(home, ['probes', 'run', id])),
    );
    expect([host.code, git.code, typo.code]).to.deep.equal([0, 1, 2]);
    expect(host.stdout).to.include('kernel');
    expect(git.stdout).to.include('git could not look (unavailable)');
    expect(typo.stderr).to.include('Did you mean disk?');
  });
});
