import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { lastingPath } from '@aic/engine/config/lasting-path';
import { protectedPaths } from '@aic/engine/sandbox/protected-paths';
import { needsPrograms } from '@aic/test-kit/needs';
import { runAic } from '@aic/test-kit/run-program';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { checkout } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';
import { releaseAddress } from '../../src/update/release-address.ts';
import { manifestOf, STABLE_MANIFEST } from '../../src/update/release-layout.ts';
import { runUpdate } from '../../src/update/run-update.ts';
import { FAULTS, releaseSite, stall } from './release-site.ts';

describe('aic update', () => {
  let site, install;
  const engineAt = (folder) => scratchEngine({ ...site.scratch, paths: { ...site.scratch.paths, install: folder } });
  const update = (request = {}, folder = install) =>
    runUpdate(engineAt(folder), { current: '1.0.0', signal: new AbortController().signal, ...request });
  const failure = (...args) => update(...args).then(expect.fail, (error) => error);

  beforeEach(async function () {
    needsPrograms(this, 'curl');
    site = await releaseSite();
    site.publish('1.0.0');
    await site.install();
    install = realpathSync(join(site.versions, 'current'));
    symlinkSync(join(checkout, 'dist'), join(install, 'dist'));
    site.publish('1.1.0');
  });
  afterEach(() => site?.server.close());

  it('switches all three programs, from the server that they came from', async () => {
    expect(await update()).to.include({ source: 'tarball', status: 'updated', target: '1.1.0' });
    expect(await site.running()).to.equal('1.1.0');
  });

  it('goes back only when told to, reinstalls with --force, and keeps the previous version', async () => {
    site.publish('0.9.0');
    expect(await update({ current: '1.2.0' })).to.include({ status: 'up-to-date' });
    expect(await update({ to: '1.0.0' })).to.include({ status: 'up-to-date' });
    await update({ to: 'v0.9.0' });
    expect(await site.running()).to.equal('0.9.0');
    mkdirSync(join(site.versions, '0.1.0-0000000'));
    await update({ to: '1.0.0', force: true });
    expect(await site.running()).to.equal('1.0.0');
    expect(site.folders()).to.have.members(['0.9.0-abc1234', '1.0.0-abc1234', '1.0.0-abc1234.2']);
  });

  const CAUSES = { altered: /SHA-256/, garbled: /SHA-256|damaged/, dropped: /broke off/, missing: /404/ };
  for (const [name, cause] of Object.entries(CAUSES)) {
    it(`leaves the old version working when the download is ${name}`, async () => {
      site.fault = FAULTS[name];
      expect((await failure()).message).to.match(cause);
      expect(await site.running()).to.equal('1.0.0');
      expect(site.folders()).to.deep.equal(['1.0.0-abc1234']);
    });
  }

  it('leaves nothing behind on Ctrl-C', async () => {
    site.fault = stall;
    site.server.requests.length = 0;
    const controller = new AbortController();
    const failed = failure({ signal: controller.signal });
    await waitFor('the download', () => site.server.requests.at(-1)?.url.endsWith('.tar.gz'));
    controller.abort();
    expect((await failed).name).to.equal('AbortError');
    expect(site.folders()).to.deep.equal(['1.0.0-abc1234']);
  });

  it('does not switch to programs that do not start', async () => {
    site.publish('1.2.0', 'echo "GLIBC_2.99 not found" >&2; exit 1');
    expect((await failure()).message).to.include('does not start on this machine: GLIBC_2.99 not found');
    expect(await site.running()).to.equal('1.0.0');
  });

  it('downloads nothing on the word of a bad manifest', async () => {
    const own = join(site.out, manifestOf({ version: '1.1.0', sha: 'abc1234' }));
    const good = JSON.parse(readFileSync(own, 'utf8'));
    const changes = {
      'has no SHA-256': { sha256gz: undefined },
      'names no version': { version: '../1.1.0' },
      'names no commit': { sha: '../..' },
      'describes another release': { version: '0.0.1' },
    };
    for (const [says, change] of Object.entries(changes)) {
      site.scratch.write(own, JSON.stringify({ ...good, ...change }));
      expect((await failure()).message).to.include(says);
    }
    site.scratch.write(join(site.out, STABLE_MANIFEST), '<html>');
    expect((await failure()).message).to.include('is not a JSON object');
    expect(site.server.requests.filter(({ url }) => /1\.1\.0.*tar\.gz$/.test(url))).to.deep.equal([]);
  });

  it('names the versions that exist, and refuses what is no version', async () => {
    expect(await failure({ to: '1.1.1' })).to.include({ hint: 'The newest are: 1.1.0, 1.0.0.' });
    expect(await failure({ to: 'newest' })).to.include({ exitCode: 2 });
  });

  it("trusts a team's own CA for the download too", async function () {
    needsPrograms(this, 'openssl');
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(site.scratch.cwd, name));
    const subject = ['-subj', '/CN=releases', '-addext', 'subjectAltName=IP:127.0.0.1'];
    const files = ['-keyout', key, '-out', cert];
    execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject, ...files], { stdio: 'pipe' });
    const secure = await releaseSite({ key: readFileSync(key), cert: readFileSync(cert) });
    try {
      secure.publish('2.0.0');
      site.scratch.writeConfig(`[update]\nurl = "${secure.url}/"`);
      expect((await failure()).hint).to.include('update.ca_file');
      site.scratch.writeConfig(`[update]\nurl = "${secure.url}/"\nca_file = "${cert}"`);
      await update();
      expect(await site.running()).to.equal('2.0.0');
    } finally {
      secure.server.close();
    }
  });

  it('refuses plain HTTP to another machine', () => {
    const at = (url) => () => releaseAddress({ ...engineAt(install), env: { AIC_RELEASE_URL: url } });
    for (const url of ['http://releases.example', 'http://127.0.0.1.example', 'releases.example']) {
      expect(at(url), url).to.throw('must start with https://');
    }
  });

  it('exits with 1 from --check when there is a newer release, and with 2 when it has no server', async () => {
    const check = (env) => runAic(site.scratch, ['update', '--check', '--json'], { env });
    const newer = await check({ AIC_RELEASE_URL: site.url });
    expect(newer.code).to.equal(1);
    expect(JSON.parse(newer.stdout)).to.include({ status: 'available', target: '1.1.0', source: 'checkout' });
    expect(await check({})).to.include({ code: 2 });
    expect(await update({ check: true, current: '1.1.0' })).to.include({ status: 'up-to-date' });
  });

  it("leaves npm's copy to npm", async () => {
    const error = await failure({}, join(site.scratch.cwd, 'lib/node_modules/aic'));
    expect(error.message).to.include('was installed by npm');
  });

  it("hands Homebrew's copy to its brew", async () => {
    const { write, cwd } = site.scratch;
    for (const version of ['1.0.0', '1.1.0']) {
      write(`Cellar/aic/${version}/libexec/package.json`, JSON.stringify({ version }));
    }
    mkdirSync(join(cwd, 'opt'));
    symlinkSync('../Cellar/aic/1.0.0', join(cwd, 'opt/aic'));
    write('bin/brew', `#!/bin/sh\n[ "$*" = 'upgrade aic' ] && ln -sfn ../Cellar/aic/1.1.0 '${cwd}/opt/aic'`, 0o755);
    const keg = join(cwd, 'Cellar/aic/1.0.0/libexec');
    expect(await failure({ to: '1.1.0' }, keg)).to.include({ exitCode: 2 });
    expect(await update({}, keg)).to.include({ source: 'homebrew', status: 'updated', target: '1.1.0' });
  });

  it('names its files through the link, which no confined command may change', () => {
    const engine = engineAt(install);
    expect(lastingPath(engine.paths, join(install, 'bin/node'))).to.equal(join(site.versions, 'current/bin/node'));
    expect(lastingPath(engine.paths, '/bin/sh')).to.equal('/bin/sh');
    expect(protectedPaths(engine, site.scratch.cwd)).to.include(site.versions);
  });
});
