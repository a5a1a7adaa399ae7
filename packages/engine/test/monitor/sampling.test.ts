import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { programPath } from '@aic/engine/config/paths';
import { CpuSampler } from '@aic/engine/monitor/sample/cpu';
import { MemorySampler } from '@aic/engine/monitor/sample/memory';
import { startMonitor } from '@aic/engine/monitor/start-monitor';
import type { MonitorReport, MonitorStatus } from '@aic/engine/monitor/status';
import { needs } from '@aic/test-kit/needs';
import { privateHost, type PrivateHost } from '@aic/test-kit/private-host';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { isRunning } from '@aic/test-kit/sleeper';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';

describe('the monitor on real faults', () => {
  const scratch = scratchHome();
  const point = `${scratch.cwd}/small`;
  let host: PrivateHost;
  let reports: MonitorReport[];
  const changeOf = (resource: string, to: string) =>
    waitFor(`${resource} to be ${to}`, () =>
      reports.flatMap(({ changes }) => changes).find((change) => change.resource === resource && change.to === to),
    );

  beforeEach(async function () {
    host = await privateHost(this, scratch);
    reports = [];
    const [program, ...args] = [...host.enter, process.execPath, programPath(scratch.paths, 'monitor')];
    const settings = JSON.stringify({ cwd: point, intervalMs: 100, thresholds: {} });
    const child = spawn(program, args, { env: { ...scratch.env, AIC_MONITOR_SETTINGS: settings } });
    createInterface({ input: child.stdout }).on('line', (line) => reports.push(JSON.parse(line)));
    await waitFor('a first sample', () => reports.length);
  });
  afterEach(() => host?.end());

  it('counts down while a tmpfs fills, names its writer, and sees it recover', async () => {
    scratch.write(
      'fill.pl',
      `$0 = 'filler'; open my $log, '>', 'small/app.log';
       while (!-e 'hurry' && syswrite $log, 'x' x 16384) { select undef, undef, undef, 0.02 }
       1 while syswrite $log, 'x' x 65536; sleep 600`,
    );
    const pid = await host.shell(
      'mkdir small; mount -t tmpfs -o size=24m none small; perl fill.pl &>/dev/null & echo $!',
    );
    const disk = await waitFor('an estimate', () =>
      reports.map(({ status }) => status.disk).find((disk) => disk?.mount === point && disk.exhaustion),
    );
    expect(disk).to.include({ level: 'normal' });
    // At 16 kB every 20 ms at the very most, 24 MB cannot be gone sooner.
    expect(disk.exhaustion?.secs).to.be.above(5);

    scratch.write('hurry', '');
    const { message } = await changeOf(`disk:${point}`, 'crit');
    expect(message).to.match(new RegExp(`top: filler \\d+ MB in ${point}/app.log \\(pid ${pid}\\)$`));
    await host.shell(`kill ${pid}; rm small/app.log`);
    await changeOf(`disk:${point}`, 'normal');
  });

  it('goes on sampling past a mount that hangs', async function () {
    needs(this, '/dev/fuse', existsSync('/dev/fuse'));
    const server = await host.shell(`mkdir hung; exec 3<>/dev/fuse
      mount -i -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 silent hung; sleep 600 &>/dev/null & echo $!`);
    expect((await changeOf(`mount:${scratch.cwd}/hung`, 'crit')).message).to.contain('does not answer');
    const seen = reports.length;
    await waitFor('more samples', () => reports.length > seen + 2);
    expect(reports.at(-1)?.status.deadMounts).to.contain(`${scratch.cwd}/hung`);
    await host.shell(`kill ${server}`);
  });
});

describe("the monitor's process", () => {
  it('is started again if it is killed, and ends with the monitor', async function () {
    const children = `/proc/${process.pid}/task/${process.pid}/children`;
    needs(this, 'Linux', existsSync(children));
    const childPids = () => readFileSync(children, 'utf8').split(' ').filter(Boolean).map(Number);
    const others = childPids();
    const sampler = () => childPids().find((pid) => !others.includes(pid))!;
    let statuses: MonitorStatus[] = [];
    const monitor = startMonitor(scratchEngine(), {
      intervalMs: 50,
      onStatus: (status) => statuses.push(status),
      onChange() {},
    });
    try {
      await waitFor('a sample', () => statuses.length);
      expect(statuses[0]?.memory.percent).to.be.within(0.1, 100);
      const first = sampler();
      others.push(first);
      process.kill(first, 'SIGKILL');
      await waitFor('another process', sampler);
      statuses = [];
      await waitFor('its sample', () => statuses.length);
    } finally {
      monitor.stop();
    }
    await waitFor('its end', () => !isRunning(sampler()));
  });
});

describe("a container's limits", () => {
  function container() {
    const scratch = scratchHome();
    scratch.write('proc/self/mountinfo', '30 20 0:26 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n');
    scratch.write('proc/self/cgroup', '0::/pod/app\n');
    scratch.write('proc/meminfo', 'MemTotal: 16000000 kB\nMemAvailable: 12000000 kB\n');
    scratch.write('proc/stat', 'cpu 10 0 0 990 0 0 0 0\n');
    scratch.write('sys/fs/cgroup/cgroup.controllers', 'cpu memory\n');
    return scratch;
  }

  it('count for memory where they are nearer than the machine, without the page cache', () => {
    const { cwd, write } = container();
    const sampler = new MemorySampler(cwd);
    expect(sampler.sample()).to.deep.equal({ percent: 25 });
    write('sys/fs/cgroup/pod/memory.max', `${100 * 1024 ** 2}\n`);
    write('sys/fs/cgroup/pod/memory.stat', `anon ${96 * 1024 ** 2}\nfile ${4 * 1024 ** 2}\n`);
    expect(sampler.sample()).to.include({ percent: 96, limit: '100 MB' });
  });

  it('count for the CPU', () => {
    const { cwd, write } = container();
    write('sys/fs/cgroup/pod/app/cpu.max', '50000 100000\n');
    write('sys/fs/cgroup/pod/app/cpu.stat', 'usage_usec 0\n');
    const sampler = new CpuSampler(cwd);
    write('proc/stat', 'cpu 20 0 0 1080 0 0 0 0\n');
    expect(sampler.sample()).to.include({ percent: 10, limit: undefined });
    write('sys/fs/cgroup/pod/app/cpu.stat', 'usage_usec 600000000\n');
    expect(sampler.sample()).to.include({ percent: 100, limit: '0.5 cores' });
  });
});
