// Makes a standalone release of this checkout, installs it with no Node on PATH, and updates it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runProgram } from '@aic/test-kit/run-program';
import { checkout } from '@aic/test-kit/scratch-home';
import { TestShell } from '@aic/test-kit/test-shell';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import manifest from '../package.json' with { type: 'json' };
import { FAULTS, releaseSite, stall } from '../packages/aic-cli/test/update/release-site.ts';
import { publishRelease } from '../scripts/release/publish.ts';

const NEXT = '99.0.0';

const setVersion = (file) =>
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version: NEXT }));

describe('a standalone release', () => {
  let site, first, units;
  const aic = (...args) => runProgram(site.scratch, [join(site.bin, 'aic'), ...args]);
  const json = async (...args) => JSON.parse((await aic(...args, '--json')).stdout);

  before(async () => {
    site = await releaseSite();
    const options = ['--node', process.execPath, '--out', site.out, '--url', site.url];
    execFileSync(process.execPath, ['--import=tsx', 'scripts/release/release.ts', ...options], { cwd: checkout });
    site.scratch.write('no-node/node', '#!/bin/sh\necho "the Node on PATH was used" >&2; exit 1', 0o755);
    site.scratch.env.PATH = `${site.bin}:${site.scratch.cwd}/no-node:/usr/bin:/bin`;
    expect(await site.install()).to.include({ code: 0 });
    first = realpathSync(join(site.versions, 'current'));

    const staged = join(site.scratch.root, 'next/aic');
    cpSync(first, staged, { recursive: true });
    for (const name of ['package.json', 'oclif.manifest.json']) setVersion(join(staged, name));
    const plugin = join(site.scratch.root, 'plugin');
    const tarball = join(staged, 'dist/packages/plugin-kubernetes.tgz');
    mkdirSync(plugin);
    execFileSync('tar', ['-xzf', tarball, '-C', plugin]);
    setVersion(join(plugin, 'package/package.json'));
    setVersion(join(plugin, 'package/oclif.manifest.json'));
    execFileSync('tar', ['-czf', tarball, '-C', plugin, 'package']);
    publishRelease({ staged, out: site.out, sha: 'fffffff' });
  });
  after(async () => {
    await aic('daemon', 'stop');
    site.server.close();
  });

  it('runs all three programs, its plugins and its sandbox', async () => {
    expect(await site.running()).to.equal(manifest.version);
    expect((await aic('run', '--', 'git', 'brnch')).stderr).to.include('Fix: git branch');
    expect(await json('rca', 'start', 'slow')).to.include({ title: 'slow' });
    expect(await aic('sandbox', 'run', '--', 'echo', 'confined')).to.include({ stdout: 'confined\n' });
  });

  it('survives a broken download, and being killed during one', async () => {
    site.fault = FAULTS.dropped;
    expect(await aic('update')).to.include({ code: 1, stdout: '' });

    site.fault = stall;
    site.server.requests.length = 0;
    const updating = spawn(join(site.bin, 'aic'), ['update'], { env: site.scratch.env, stdio: 'ignore' });
    await waitFor('the download', () => site.server.requests.at(-1)?.url.endsWith('.tar.gz'));
    updating.kill('SIGKILL');
    await once(updating, 'exit');
    expect(await site.running()).to.equal(manifest.version);
  });

  describe('after an update', () => {
    before(async () => {
      site.fault = undefined;
      site.scratch.write(join(site.scratch.home, '.bashrc'), "PS1='ready> '\n");
      await aic('init', 'bash');
      const installed = [await json('daemon', 'install', '--no-load'), await json('snapshot', 'install', '--no-load')];
      units = installed.map(({ unit_path }) => readFileSync(unit_path.replace(/timer$/, 'service'), 'utf8'));
      await aic('plugins', 'install', 'kubernetes');
      await aic('daemon', 'start');
      expect(await json('update')).to.include({ status: 'updated', target: NEXT, daemon_restarted: true });
      // Whatever still names the old version now fails.
      rmSync(first, { recursive: true });
    });

    it('has the new programs and daemon, and nothing left over', async () => {
      expect(await site.running()).to.equal(NEXT);
      expect(await json('daemon', 'status')).to.include({ version: NEXT });
      expect(site.folders()).to.deep.equal([`${NEXT}-fffffff`]);
      expect(await aic('update', '--check')).to.include({ code: 0 });
    });

    it("has the new release's copy of an optional plugin", async () => {
      const { plugins } = await json('plugins');
      expect(plugins.find(({ name }) => name === '@aic/plugin-kubernetes')).to.include({
        version: NEXT,
        problem: null,
      });
    });

    it('captures a new shell with the new aic-session', async () => {
      const shell = new TestShell(site.scratch, ['bash', '-i']);
      try {
        await shell.prompted();
        await shell.run('aic --version');
        await shell.recorded('aic --version');
        expect((await shell.records())[0].output_lines[0]).to.include(NEXT);
      } finally {
        shell.close();
      }
    });

    it('has units that run the new version', async () => {
      for (const unit of units) {
        const argv = unit.match(/\/[^\s"<>]+\/(?:node|aicd?\.cjs)\b/g);
        expect((await runProgram(site.scratch, [...argv, '--version'])).stdout, unit).to.include(NEXT);
      }
    });
  });
});
