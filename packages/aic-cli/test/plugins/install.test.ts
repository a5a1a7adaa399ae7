import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { hasProbeGrant, saveProbeGrant } from '@aic/engine/effects/probe-grants';
import { runAic } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { checkout, scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { installPlugin } from '../../src/plugins/install/install-plugin.ts';
import { parseSource } from '../../src/plugins/install/plugin-source.ts';
import { listPlugins } from '../../src/plugins/list-plugins.ts';
import { packPlugin, PROBES, writePlugin } from './team-plugin.ts';

const install = (home, typed) =>
  installPlugin(scratchEngine(home), parseSource(home, typed), { signal: new AbortController().signal, announce() {} });
const failure = (work) =>
  work.then(
    () => 'it was installed',
    ({ message }) => message,
  );
const added = (home) => listPlugins(home.paths).plugins.filter(({ origin }) => origin !== 'shipped');
const copies = (home) => readdirSync(join(home.paths.share, 'plugins'));
const scriptsIn = (home) =>
  Object.fromEntries(
    ['preinstall', 'install', 'postinstall', 'prepare', 'prepack'].map((name) => [name, `touch ${home.cwd}/ran`]),
  );

describe('installing plugins', function () {
  this.timeout(120_000);

  it('says what it installs, audits it, and undoes it with its grants', async () => {
    const home = scratchHome();
    const tarball = packPlugin(writePlugin(home, 'dir/team'));
    const { stderr } = await runAic(home, ['plugins', 'install', 'dir/team.tgz']);
    expect(stderr).to.include(`Installing team 1.0.0 from ${tarball}`).and.include('run with your rights');
    expect((await runAic(home, ['probes', 'run', 'team'])).stdout).to.include('looked');

    const grant = { plugin: 'team', argv: ['teamctl'] };
    await saveProbeGrant(scratchEngine(home), grant);
    expect(await runAic(home, ['plugins', 'uninstall', 'team'])).to.include({ code: 0 });
    expect([added(home), copies(home), hasProbeGrant(scratchEngine(home), grant)]).to.deep.equal([[], [], false]);
    const { stdout } = await runAic(home, ['audit', 'export']);
    expect(stdout).to.include('plugin_installed').and.include('sha256:').and.include('plugin_uninstalled');
  });

  it('runs a shipped tarball in place of the shipped plugin, with no npm', async () => {
    const home = scratchHome({ PATH: '' });
    await install(home, 'rca');
    const [{ root, overrides }] = added(home);
    expect(overrides).to.be.a('string');
    expect(await runAic(home, ['rca', 'start', 'An outage'])).to.include({ code: 0 });
    home.write(join(root, 'index.cjs'), 'throw new Error("from the installed copy")');
    expect((await runAic(home, ['rca', 'status'])).stderr).to.include('from the installed copy');
  });

  it("takes a shipped plugin's folder in the repository, which the build has made whole", async () => {
    const home = scratchHome({ PATH: '' });
    await install(home, join(checkout, 'plugins/plugin-snapshot'));
    expect(added(home)[0]).to.include({ name: '@aic/plugin-snapshot', problem: null });
    expect(await runAic(home, ['snapshot', 'list'])).to.include({ code: 0 });
  });

  it('takes a git ref, runs no script, and updates what it can', async () => {
    const home = scratchHome();
    const repository = writePlugin(home, 'repository', { scripts: scriptsIn(home) });
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b.test', ...args], {
        cwd: repository,
        env: home.env,
      });
    for (const args of [
      ['init', '-qb', 'stable'],
      ['add', '.'],
      ['commit', '-qm', 'one'],
    ])
      git(...args);
    expect((await install(home, `git+file://${repository}#stable`)).digest).to.match(/^commit:/);
    await install(
      home,
      writePlugin(home, 'other', { name: 'other', scripts: scriptsIn(home) }, 'exports.probes = () => [];'),
    );

    writePlugin(home, 'repository', { version: '2.0.0' });
    git('commit', '-qam', 'two');
    rmSync(join(home.cwd, 'other'), { recursive: true });
    const { code, stdout } = await runAic(home, ['plugins', 'update']);
    expect(stdout).to.include('team 1.0.0 → 2.0.0').and.include('other stays as it was');
    expect([code, copies(home).length, existsSync(join(home.cwd, 'ran'))]).to.deep.equal([1, 2, false]);
  });

  it("fetches a name and its dependencies from the user's registry, but not the SDK, and runs no script", async () => {
    const home = scratchHome();
    const scripts = scriptsIn(home);
    const dependencies = { library: '^1', '@aic/plugin-sdk': '^0.1.0' };
    packPlugin(
      writePlugin(home, 'team', { scripts, dependencies }, `require('library'); require('@aic/plugin-sdk'); ${PROBES}`),
    );
    packPlugin(writePlugin(home, 'library', { name: 'library', scripts }, ''));
    const asked = [];
    const registry = createServer(({ url, headers }, response) => {
      asked.push(url);
      if (url.endsWith('.tgz')) return response.end(readFileSync(join(home.cwd, url)));
      const name = url.slice(1);
      const release = {
        name,
        version: '1.0.0',
        hasInstallScript: true,
        dist: { tarball: `http://${headers.host}/${name}.tgz` },
      };
      response.end(JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': release } }));
    });
    await once(registry.listen(0, '127.0.0.1'), 'listening');
    try {
      home.env.npm_config_registry = `http://127.0.0.1:${registry.address().port}`;
      expect(await install(home, 'npm:team')).to.include({ name: 'team', source: 'npm:team' });
    } finally {
      registry.close().closeAllConnections();
    }
    expect(await failure(install(home, 'npm:team')), 'with the registry down').to.include('ECONNREFUSED');
    expect([...new Set(asked)]).to.have.members(['/team', '/team.tgz', '/library', '/library.tgz']);
    expect(existsSync(join(home.cwd, 'ran'))).to.equal(false);
  });

  it('keeps the working copy when a new one is refused', async () => {
    const home = scratchHome();
    await install(home, writePlugin(home, 'good'));
    const whole = readFileSync(packPlugin(writePlugin(home, 'cut')));
    const refused = {
      'needs plugin API 99': writePlugin(home, 'new', { aic: { apiVersion: 99 } }),
      'ended the process': writePlugin(home, 'exits', { version: '2.0.0' }, 'process.exit(0)'),
      'could run its scripts': writePlugin(home, 'linked', { dependencies: { library: 'file:../library' } }),
      'no registry for its own names': writePlugin(home, 'ours', { dependencies: { aic: '*' } }),
      'cannot be unpacked': home.write('cut.tgz', whole.subarray(0, whole.length / 2)),
    };
    for (const [reason, path] of Object.entries(refused)) expect(await failure(install(home, path))).to.include(reason);
    expect(added(home)[0]).to.include({ version: '1.0.0', problem: null });
    expect(copies(home)).to.have.length(1);
  });
});
