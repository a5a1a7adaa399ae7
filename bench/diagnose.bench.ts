/**
 * A full `aic diagnose` against the classic first-minute checklist, run serially with the fewest samples that give each
 * tool one rate. Then aic again, beside 2,000 more processes.
 */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { binPath } from '@aic/test-kit/run-program';
import { scratchHome, type ScratchHome } from '@aic/test-kit/scratch-home';
import type { Figure } from './figure.ts';
import { timeCommands, type TimedCommand } from './timing.ts';

const CHECKLIST = [
  'uptime',
  'dmesg | tail',
  'vmstat 1 2',
  'mpstat -P ALL 1 1',
  'pidstat 1 1',
  'iostat -xz 1 2',
  'free -m',
  'sar -n DEV 1 1',
  'sar -n TCP,ETCP 1 1',
  'top -b -n 1',
].join(' && ');
const CROWD = 2000;
const ROUNDS = 5;

const aic: TimedCommand = { argv: [process.execPath, binPath('aic'), 'diagnose'] };

export async function measure(): Promise<Figure[]> {
  const home = scratchHome();
  const times = timeCommands(home, { aic, checklist: { argv: ['sh', '-c', CHECKLIST] } }, ROUNDS);
  const megabytes = peakMegabytes(home);
  const crowded = await inCrowd(() => ({ ...timeCommands(home, { aic }, ROUNDS), megabytes: peakMegabytes(home) }));
  const both = (first: number, second: number): string => `${first.toFixed(0)} ms and ${second.toFixed(0)} ms`;
  return [
    {
      name: 'aic diagnose',
      value: times.aic / times.checklist,
      unit: '× the checklist',
      atMost: 0.3,
      detail: both(times.aic, times.checklist),
    },
    { name: 'its peak memory', value: megabytes, unit: 'MB', atMost: 150 },
    {
      name: 'with 2,000 more processes',
      value: crowded.aic / times.aic,
      unit: '× as long',
      atMost: 2.5,
      detail: both(crowded.aic, times.aic),
    },
    { name: 'its peak memory then', value: crowded.megabytes, unit: 'MB', atMost: 150 },
  ];
}

function peakMegabytes({ env }: ScratchHome): number {
  const { stderr } = spawnSync('time', ['--format=%M', ...aic.argv], { env, encoding: 'utf8' });
  return Number(stderr.trim().split('\n').at(-1)) / 1024;
}

/** Each of the crowd reads the same pipe, and so ends when this process closes it or dies. */
async function inCrowd<Result>(work: () => Result): Promise<Result> {
  const script = `exec 3<&0; for _ in $(seq ${CROWD}); do cat <&3 & done; echo ready; wait`;
  const parent = spawn('sh', ['-c', script], { stdio: ['pipe', 'pipe', 'inherit'] });
  try {
    await once(parent.stdout, 'data');
    return work();
  } finally {
    parent.stdin.end();
    await once(parent, 'exit');
  }
}
