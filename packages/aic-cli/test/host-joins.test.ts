import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { needs, needsPrograms } from '@aic/test-kit/needs';
import { binPath, runProgram } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';

const isRoot = process.getuid() === 0;

describe('a failure, joined with the real host', () => {
  let home;
  beforeEach(function () {
    needs(this, 'Linux', process.platform === 'linux');
    home = scratchHome({ AIC_NO_RUN: '1' });
  });

  /** What `aic run` says of a command, in a shell that has run `setup` first. */
  async function explain(command, { setup = ':', wrapper = [] } = {}) {
    const aic = [process.execPath, binPath('aic'), 'run', '--', ...command];
    const { stderr } = await runProgram(home, [...wrapper, 'sh', '-ec', `${setup}; "$@"; :`, 'sh', ...aic]);
    return stderr.replace(/\s+/g, ' ');
  }

  async function withListener(work) {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    try {
      await work(server.address().port);
    } finally {
      server.close();
    }
  }

  it('names the process on a port that is in use', () =>
    withListener(async (port) => {
      home.write('a.cjs', `require('net').createServer().listen(${port}, '127.0.0.1')`);
      expect(await explain(['node', 'a.cjs']))
        .to.include(`Port ${port} is already in use`)
        .and.include(`(pid ${process.pid})`);
    }));

  it('names what does listen when a connection is refused', () =>
    withListener(async (port) => {
      home.write('a.cjs', `require('net').connect(${port}, '127.0.0.2')`);
      expect(await explain(['node', 'a.cjs'])).to.include(`pid ${process.pid}) is only on 127.0.0.1`);
    }));

  it('names the limit on open files', async function () {
    needsPrograms(this, 'python3');
    home.write('a.py', 'files = [open("a.py") for _ in range(200)]');
    expect(await explain(['python3', 'a.py'], { setup: 'ulimit -n 100' })).to.include('(ulimit -n) is 100');
  });

  it('names the full mount, and what fills it', async function () {
    needs(this, 'mount namespaces', spawnSync('unshare', ['--mount', 'true']).status === 0);
    const setup = 'mkdir data; mount -t tmpfs -o size=1m tmpfs data; head -c 1m /dev/zero >data/old.log';
    home.write('a.txt', 'text');
    expect(await explain(['cp', 'a.txt', 'data/'], { setup, wrapper: ['unshare', '--mount'] }))
      .to.include(`No space is left on ${home.cwd}/data`)
      .and.include('data/old.log (1');
  });

  it('names the part of a path that refuses, with its owner and mode', async () => {
    home.write('vault/in/a.txt', '');
    const vault = join(home.cwd, 'vault');
    chmodSync(vault, 0o600);
    // Without its capabilities, root is refused like anyone else.
    const wrapper = isRoot ? ['setpriv', '--bounding-set=-all'] : [];
    const said = await explain(['cat', 'vault/in/a.txt'], { wrapper }).finally(() => chmodSync(vault, 0o700));
    expect(said).to.match(/may not enter \S+\/vault, which belongs to \S+:\S+ with mode 600/);
  });

  it('names the OOM kill behind exit 137, and its limit', async function () {
    const own = /^\d+:memory:(.*)/m.exec(readFileSync('/proc/self/cgroup', 'utf8'))?.[1];
    const parent = join('/sys/fs/cgroup/memory', own ?? '');
    needs(this, 'root and a version 1 memory cgroup', isRoot && own !== undefined && existsSync(parent));
    const group = join(parent, basename(home.root));
    mkdirSync(group);
    try {
      writeFileSync(join(group, 'memory.limit_in_bytes'), '32M');
      writeFileSync(join(group, 'memory.swappiness'), '0');
      home.write('hog.sh', `echo $$ >${group}/cgroup.procs; exec dd if=/dev/zero of=/dev/null bs=96M count=1`);
      expect(await explain(['sh', 'hog.sh'])).to.match(/OOM killer ended dd \(pid \d+\).* is 32 MiB/);
    } finally {
      rmdirSync(group);
    }
  });
});
