import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { attempt } from '@aic/engine/diagnostics/procfs/read';
import { checkout } from '@aic/test-kit/scratch-home';
import { waitFor } from '@aic/test-kit/wait-for';
import { cgroupFolders, HIERARCHIES, makeCgroups, removeCgroup } from './box-cgroups.ts';

/** A box ends by itself, even if whoever made it is killed. */
const LIFETIME_SECS = '120';
const NAMESPACES = ['--mount', '--net', '--pid', '--uts', '--ipc', '--cgroup'];
const ENV = { PATH: '/opt/bin:/usr/sbin:/usr/bin', LANG: 'C.UTF-8' };
const JOIN_THEN_RUN = 'while [ "$1" != -- ]; do echo 0 >"$1/cgroup.procs" || exit; shift; done; shift; exec "$@"';

/** Runs a bash script in the box, with the functions of `box/tools.sh`. Rejects unless it exits with 0. */
export type RunInBox = (script: string, ...args: string[]) => Promise<{ stdout: string; stderr: string }>;

export interface BoxOptions {
  /** Its first process. */
  init?: 'idle' | 'systemd';
  signal?: AbortSignal;
}

/** A small container: its own root, processes, network and control groups, all gone afterwards. Needs root. */
export async function withBox<Result>(
  { init = 'idle', signal }: BoxOptions,
  work: (run: RunInBox) => Promise<Result>,
): Promise<Result> {
  const root = mkdtempSync(join(tmpdir(), 'aic-lab-'));
  const groups = cgroupFolders(basename(root));
  const inGroups = ['-c', JOIN_THEN_RUN, 'sh', ...groups, '--'];
  let firstPid: number | undefined;
  try {
    makeCgroups(groups);
    const unshare = ['timeout', '--signal=KILL', LIFETIME_SECS, 'unshare', ...NAMESPACES, '--fork', '--kill-child'];
    const enter = [join(checkout, 'lab/box/enter.sh'), root, checkout, process.execPath, init, ...HIERARCHIES];
    const holder = spawn('sh', [...inGroups, ...unshare, ...enter], { env: ENV, stdio: 'pipe', detached: true });
    let complaints = '';
    holder.stderr.on('data', (chunk: Buffer) => (complaints += chunk.toString()));
    const [said] = (await Promise.race([once(holder.stdout, 'data'), once(holder, 'close')])) as unknown[];
    if (!Buffer.isBuffer(said)) throw new Error(`The box could not be made: ${complaints}`);
    firstPid = Number(said.toString());
    holder.once('exit', () => (firstPid = undefined));

    const bash = ['nsenter', `--target=${firstPid}`, ...NAMESPACES, 'bash', '-c'];
    return await work((script, ...args) =>
      promisify(execFile)('sh', [...inGroups, ...bash, `. /opt/aic/lab/box/tools.sh\n${script}`, 'lab', ...args], {
        env: ENV,
        signal,
      }),
    );
  } finally {
    // The kernel ends every process of a PID namespace with its first.
    if (firstPid) process.kill(firstPid, 'SIGKILL');
    await waitFor(`${basename(root)}'s control groups to empty`, () => {
      for (const folder of groups) attempt(() => removeCgroup(folder));
      return !groups.some(existsSync);
    });
    rmdirSync(root);
  }
}
