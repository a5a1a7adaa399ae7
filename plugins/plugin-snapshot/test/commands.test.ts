import { existsSync, readFileSync } from 'node:fs';
import { openChat } from '@aic/test-kit/drive-chat';
import { needsPrograms } from '@aic/test-kit/needs';
import { privateHost, type PrivateHost } from '@aic/test-kit/private-host';
import { runAic, runProgram } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';

describe('aic snapshot', () => {
  it('captures nothing while recording is off', async () => {
    const scratch = scratchHome({ AIC_SNAPSHOT_RECORD: 'off' });
    const { code, stdout, stderr } = await runAic(scratch, ['snapshot', 'capture']);
    expect([code, stdout, existsSync(scratch.paths.data)]).to.deep.equal([0, '', false]);
    expect(stderr).to.contain('--force');
  });

  it('records in a chat, under a badge, on an alert and on /compare', async () => {
    const scratch = scratchHome({ AIC_SNAPSHOT_RECORD: '1' });
    scratch.writeConfig('[diagnose.thresholds]\n"memory.low" = 0.01\n');
    const file = `${scratch.paths.data}/snapshots/snapshots.jsonl`;
    const saved = (kind: string) =>
      waitFor(
        `a snapshot of kind ${kind}`,
        () => existsSync(file) && readFileSync(file, 'utf8').includes(`"kind":"${kind}"`),
      );
    const terminal = await openChat(scratch);
    try {
      await terminal.shows('● REC');
      await saved('alert');
      terminal.type('/compare\r');
      await saved('compare');
    } finally {
      terminal.close();
    }
  });

  it('installs a timer that systemd accepts, no faster than each minute, and removes it', async function () {
    needsPrograms(this, 'systemd-analyze');
    const scratch = scratchHome();
    const calls = scratch.write('calls', '');
    scratch.write('bin/systemctl', `#!/bin/sh\necho "$*" >> '${calls}'\n`, 0o755);
    const env = { PATH: `${scratch.cwd}/bin` };
    const json = async (...args: string[]) =>
      JSON.parse((await runAic(scratch, ['snapshot', ...args, '--json'], { env })).stdout);

    const { unit_path } = await json('install', '--interval', '5');
    expect((await json('status')).timer).to.deep.equal({
      installed: true,
      unit_path,
      interval_secs: 60,
      overdue: false,
    });
    const service = unit_path.replace(/\.timer$/, '.service');
    expect(readFileSync(service, 'utf8'))
      .to.contain('"snapshot" "capture"')
      .and.contain('AIC_SNAPSHOT_RECORD=1')
      .and.contain(`HOME=${scratch.home}`);
    const verified = await runProgram(scratch, [
      'systemd-analyze',
      'verify',
      '--recursive-errors=no',
      unit_path,
      service,
    ]);
    expect(verified).to.include({ code: 0, stderr: '' });

    expect((await json('uninstall')).removed).to.equal(unit_path);
    expect([existsSync(unit_path), existsSync(service)]).to.deep.equal([false, false]);
    expect(readFileSync(calls, 'utf8')).to.contain(
      '--user restart aic-snapshot.timer\n--user disable --now aic-snapshot.timer',
    );
  });
});

describe('aic snapshot on a host of its own', function () {
  this.timeout(120_000);
  const scratch = scratchHome({ AIC_SNAPSHOT_RECORD: '1' });
  let host: PrivateHost;
  const capture = async () => expect(await host.aic(['snapshot', 'capture'])).to.include({ code: 0, stderr: '' });
  /** Without what the rest of the machine shares with it: memory, the kernel's log and the real disks. */
  async function changes(...flags: string[]): Promise<string[]> {
    const found = JSON.parse((await host.aic(['snapshot', 'compare', '--json', ...flags])).stdout).changes;
    return found
      .map(({ kind, subject }: Record<string, string>) => `${kind} ${subject?.replace(`${scratch.cwd}/`, '')}`)
      .filter((line: string) => !/^(?:memory|kernel|process\.oom|(?:disk|inodes|file)\.\w+ \/)/.test(line));
  }

  beforeEach(async function () {
    needsPrograms(this, 'perl', 'dpkg');
    host = await privateHost(this, scratch);
  });
  afterEach(() => host?.end());

  it('finds nothing while it is quiet, and then each real change', async () => {
    const SERVER = `use IO::Socket; my $port = shift; my $socket = $port && IO::Socket::INET->new(Listen => 1, LocalPort => $port);
      my $heap; $SIG{USR1} = sub { $heap = 'x'; $heap x= 80e6; open my $grown, '>', 'grown' };
      open my $ready, '>', "$0.pid"; syswrite $ready, $$; sleep 600 for 1..9`;
    for (const name of ['api', 'cache', 'old', 'new']) scratch.write(`${name}.pl`, SERVER);
    scratch.write(
      'deb/DEBIAN/control',
      'Package: widget\nVersion: 1.2\nArchitecture: all\nMaintainer: m\nDescription: d\n',
    );
    const tools = `start() { rm -f $1.pid; perl "$@" &>/dev/null & until [ -s $1.pid ]; do sleep 0.05; done; }
      stop() { kill $(<$1.pid); while [ -s /proc/$(<$1.pid)/exe ]; do sleep 0.05; done; }`;
    await host.shell(`${tools}
      mkdir data spare; cp /var/lib/dpkg/status .
      for point in data /var/log /var/lib/dpkg /sys/fs/cgroup /run; do mount -t tmpfs -o size=64m none $point; done
      mv status /var/lib/dpkg; mkdir /var/lib/dpkg/{info,updates}; echo 'INFO started' > /var/log/api.log
      start api.pl 8080; start cache.pl; start old.pl 9000
      (while sleep 1; do :; done) &>/dev/null &`);
    await capture();
    await capture();
    expect(await changes()).to.deep.equal([]);

    await host.shell(`${tools}
      stop api.pl; start api.pl 8080; stop old.pl; start new.pl 9100
      kill -USR1 $(<cache.pl.pid); until [ -e grown ]; do sleep 0.05; done
      head -c 20M /dev/zero > data/dump; mount -t tmpfs -o size=1m none spare
      dpkg-deb --build deb widget.deb; dpkg --no-triggers --install widget.deb
      echo 'ERROR pool exhausted after 30 s' >> /var/log/api.log`);
    expect(await changes('--to', 'now')).to.deep.equal([
      'listener.removed 0.0.0.0:9000',
      'disk.grew data',
      'process.restarted perl api.pl',
      'listener.added 0.0.0.0:9100',
      'package.installed widget',
      'process.grew perl cache.pl',
      'log.new-pattern /var/log/api.log',
      'process.removed perl old.pl',
      'process.added perl new.pl',
      'mount.added spare',
    ]);

    const { stdout } = await host.aic(['diagnose', 'connection refused on 9000']);
    expect(stdout).to.match(/Changed lately\n(?:.*\n)* +listener\.removed 0\.0\.0\.0:9000: was tcp, perl/);
    expect(stdout).not.to.contain('mount.added');
  });

  it('keeps what it has when the disk is full, and says so', async () => {
    const { data } = scratch.paths;
    await host.shell(`mkdir -p ${data}; mount -t tmpfs -o size=8m none ${data}`);
    await capture();
    const sum = `md5sum ${data}/snapshots/snapshots.jsonl`;
    const before = await host.shell(
      `head -c 9M /dev/zero > ${data}/ballast || truncate -s -4096 ${data}/ballast; ${sum}`,
    );
    const { code, stderr } = await host.aic(['snapshot', 'capture']);
    expect([code, await host.shell(sum)]).to.deep.equal([1, before]);
    expect(stderr).to.match(/could not be saved.*no space left/);
  });
});
