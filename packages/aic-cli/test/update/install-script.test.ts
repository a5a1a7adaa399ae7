import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { needsPrograms } from '@aic/test-kit/needs';
import { runProgram } from '@aic/test-kit/run-program';
import { checkout } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { FAULTS, releaseSite } from './release-site.ts';

describe('install.sh', () => {
  let site;
  beforeEach(async function () {
    needsPrograms(this, 'curl');
    site = await releaseSite();
    for (const version of ['1.2.10', '1.2.1', '2.0.0-rc.1']) site.publish(version);
  });
  afterEach(() => site?.server.close());

  it('installs the highest stable release, and says what PATH lacks', async () => {
    const { code, stdout } = await site.install({ PATH: '/usr/bin:/bin' });
    expect(code).to.equal(0);
    expect(stdout).to.include(`Add ${site.bin} to your PATH.`);
    expect(await site.running()).to.equal('1.2.10');
  });

  it('installs AIC_VERSION over another version, and again over itself', async () => {
    await site.install();
    for (const version of ['v1.2.1', '2.0.0-rc.1', '2.0.0-rc.1']) {
      expect(await site.install({ AIC_VERSION: version })).to.include({ code: 0 });
      expect(await site.running()).to.equal(version.replace('v', ''));
    }
  });

  it('takes a folder as people type it', async () => {
    await site.install({ AIC_INSTALL_DIR: "~/it's my tools/" });
    expect(await site.running(join(site.scratch.home, "it's my tools"))).to.equal('1.2.10');
    await site.install({ AIC_INSTALL_DIR: 'here/bin' });
    expect(await site.running(join(site.scratch.cwd, 'here/bin'))).to.equal('1.2.10');
  });

  it("replaces the Rust tool's programs, and warns of another aic that comes first", async () => {
    site.scratch.write(join(site.bin, 'aicd'), 'old', 0o755);
    const other = site.scratch.write('other/aic', '', 0o755);
    const { stdout } = await site.install({ PATH: `${join(other, '..')}:${site.bin}:/usr/bin:/bin` });
    expect(stdout).to.include(`Your PATH finds ${other} first.`);
    expect(await site.running()).to.equal('1.2.10');
  });

  it('changes nothing when a download is bad, or its programs do not start', async () => {
    await site.install({ AIC_VERSION: '1.2.1' });
    site.publish('3.0.0', 'exit 1');
    for (const [name, fault] of Object.entries({ ...FAULTS, whole: undefined })) {
      site.fault = fault;
      const { code, stderr } = await site.install();
      expect(code, name).to.equal(1);
      const cause = { dropped: 'downloaded', missing: 'downloaded', whole: 'does not start' }[name] ?? 'SHA-256';
      expect(stderr, name).to.include(cause).and.include('Nothing was changed.');
    }
    expect(await site.running()).to.equal('1.2.1');
    expect(site.folders()).to.deep.equal(['1.2.1-abc1234']);
  });

  it('names a version that does not exist', async () => {
    expect((await site.install({ AIC_VERSION: '1.2' })).stderr).to.include('There is no release 1.2 for');
  });

  it('has no server of its own, and takes none without TLS', async () => {
    const env = { AIC_INSTALL_DIR: site.bin };
    const bare = await runProgram(site.scratch, ['sh', join(checkout, 'install.sh')], { env });
    expect(bare.stderr).to.include('Set AIC_RELEASE_URL');
    const plain = await site.install({ AIC_RELEASE_URL: site.url.replace('http:', 'ftp:') });
    expect(plain.stderr).to.include('must start with https://');
  });

  it('remembers the server without its password', async () => {
    await site.install({ AIC_RELEASE_URL: site.url.replace('//', '//team:hunter2@') });
    expect(readFileSync(join(site.versions, 'release-url'), 'utf8')).to.equal(`${site.url}\n`);
  });
});
