import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { httpServer } from '@aic/test-kit/http-server';
import { runProgram } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { publishRelease } from '../../../../scripts/release/publish.ts';

export const PROGRAMS = ['aic', 'aic-session', 'aicd'];

/** Ways for a download to go wrong, given the response and the true bytes. */
export const FAULTS = {
  // The gzip header's time is under no checksum of gzip's own.
  altered: (response, bytes) => response.end(Buffer.from(bytes).fill(7, 4, 5)),
  garbled: (response) => response.end('<html>Sign in to continue</html>'),
  truncated: (response, bytes) => response.end(bytes.subarray(0, bytes.length >> 1)),
  dropped: (response, bytes) =>
    response
      .writeHead(200, { 'content-length': bytes.length })
      .write(bytes.subarray(0, bytes.length >> 1), () => response.destroy()),
  missing: (response) => response.writeHead(404).end(),
};

export const stall = (response, bytes) => response.write(bytes.subarray(0, bytes.length >> 1));

/** A loopback release server, and a scratch home to install from it. */
export async function releaseSite(tls?) {
  const scratch = scratchHome();
  const out = join(scratch.root, 'site');
  const server = await httpServer(({ url }, response) => {
    const file = join(out, url.replace('/releases/', ''));
    if (!url.startsWith('/releases/') || !existsSync(file)) return response.writeHead(404).end();
    if (site.fault && url.endsWith('.tar.gz')) return site.fault(response, readFileSync(file));
    return response.end(readFileSync(file));
  }, tls);
  const bin = join(scratch.home, '.local/bin');
  const versions = join(scratch.home, '.local/lib/aic');
  const site = {
    scratch,
    server,
    out,
    bin,
    versions,
    url: `${server.url}/releases`,
    fault: undefined,
    /** Publishes a release whose programs only print its version. */
    publish(version, script = `echo ${version}`) {
      scratch.write('aic/package.json', JSON.stringify({ name: 'aic', version, oclif: {} }));
      for (const name of [...PROGRAMS, 'node']) scratch.write(`aic/bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
      publishRelease({ staged: join(scratch.cwd, 'aic'), out, sha: 'abc1234', url: site.url });
    },
    install: (env = {}) =>
      runProgram(scratch, ['sh'], {
        input: readFileSync(join(out, 'install.sh')),
        env: { AIC_INSTALL_DIR: bin, ...env },
      }),
    /** What the three programs say their versions are, without repeats. */
    async running(folder = bin) {
      const runs = await Promise.all(PROGRAMS.map((name) => runProgram(scratch, [join(folder, name), '--version'])));
      return [...new Set(runs.map(({ stdout, stderr }) => /\d+\.\d+\.\S+/.exec(stdout)?.[0] ?? stderr))].join();
    },
    folders: () => readdirSync(versions).filter((name) => !['current', 'release-url', 'update.lock'].includes(name)),
  };
  return site;
}
