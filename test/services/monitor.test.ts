import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmdirSync, writeFileSync } from 'node:fs';
import { programPath } from '@aic/engine/config/paths';
import { cgroupsOf } from '@aic/engine/diagnostics/procfs/cgroups';
import { attempt } from '@aic/engine/diagnostics/procfs/read';
import { needs } from '@aic/test-kit/needs';
import { privateHost } from '@aic/test-kit/private-host';
import { binPath } from '@aic/test-kit/run-program';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { TestTerminal } from '@aic/test-kit/test-terminal';
import { waitFor } from '@aic/test-kit/wait-for';
import { expect } from 'chai';

describe('the monitor, with real processes', () => {
  it('leaves a chat free to answer and to exit while a mount hangs', async function () {
    needs(this, '/dev/fuse', existsSync('/dev/fuse'));
    const scratch = scratchHome();
    const host = await privateHost(this, scratch);
    await host.shell(`mkdir ../hung; exec 3<>/dev/fuse
      mount -i -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 silent ../hung; sleep 600 &>/dev/null &`);
    const terminal = new TestTerminal(scratch, [...host.enter, process.execPath, binPath('aic'), 'chat']);
    try {
      await waitFor('the alert', () => terminal.text.includes('hung does not answer'), 90_000);
      terminal.type('/snapshots\r');
      await terminal.shows('There are no snapshots');
      terminal.type('\x04');
      expect(await terminal.exited()).to.equal(0);
    } finally {
      terminal.close();
      await host.end();
    }
  });

  it("alerts on a control group's memory limit, and names the process within it", async function () {
    const [own] = cgroupsOf('/', 'memory');
    const folder = `${own?.folder}/aic-test-${process.pid}`;
    needs(
      this,
      'a cgroup v1 memory group of its own',
      own?.version === 1 && attempt(() => mkdirSync(folder) ?? true) === true,
    );
    writeFileSync(`${folder}/memory.limit_in_bytes`, String(200 * 1024 ** 2));
    const inGroup = (...argv: string[]) =>
      spawn('sh', ['-c', 'echo 0 > "$0/cgroup.procs"; exec "$@"', folder, ...argv], {
        env: {
          ...process.env,
          AIC_MONITOR_SETTINGS: JSON.stringify({ cwd: '/', intervalMs: 100, thresholds: { 'memory.low': 70 } }),
        },
      });
    const hog = inGroup('perl', '-e', '$0 = "hog"; $heap = "x"; $heap x= 150e6; sleep 600');
    const monitor = inGroup(process.execPath, programPath(scratchHome().paths, 'monitor'));
    const ended = Promise.all([once(hog, 'exit'), once(monitor, 'exit')]);
    let printed = '';
    monitor.stdout.on('data', (chunk) => (printed += chunk));
    try {
      const [alert] = await waitFor('the alert', () => /"message":"mem [^"]*"/.exec(printed));
      expect(alert).to.match(new RegExp(`% of its limit of 200 MB — top: hog 1\\d\\d MB \\(pid ${hog.pid}\\)`));
    } finally {
      hog.kill('SIGKILL');
      monitor.kill('SIGKILL');
      await ended;
      rmdirSync(folder);
    }
  });
});
