import type { CpuFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { parseCounters, readText, rows } from '../procfs/read.ts';
import { sum } from '../tally.ts';
import { count, percent, percentOf } from '@aic/plugin-sdk/terminal/amounts';
import { macCpu } from './macos/cpu.ts';

export const cpuProbe: Probe<CpuFacts> = {
  id: 'cpu',
  summary: 'CPU use and load',
  topics: ['cpu'],
  sources: [{ platform: 'linux', collect }, macCpu],
  describe: ({ cores, busy_percent, load, iowait_percent, steal_percent, runnable }) => [
    `${count(cores, 'core')}, ${percent(busy_percent)} busy, load ${load.map((value) => value.toFixed(2)).join(' ')}`,
    ...(runnable === undefined
      ? []
      : [`${runnable} runnable, iowait ${percent(iowait_percent ?? 0)}, steal ${percent(steal_percent ?? 0)}`]),
  ],
};

async function collect(context: ProbeContext): Promise<CpuFacts> {
  const { before, after } = await context.sampleTwice(() => parseStat(readText(context.root, '/proc/stat')));
  const ticks = after.ticks.map((value, index) => Math.max(0, value - (before.ticks[index] ?? 0)));
  const [, , , idle = 0, iowait = 0, , , steal = 0] = ticks;
  const total = sum(ticks, (value) => value);
  const [one = 0, five = 0, fifteen = 0] = readText(context.root, '/proc/loadavg').split(' ').map(Number);
  return {
    cores: after.cores,
    busy_percent: percentOf(total - idle - iowait - steal, total),
    load: [one, five, fifteen],
    iowait_percent: percentOf(iowait, total),
    steal_percent: percentOf(steal, total),
    // aic is itself running when it reads this.
    runnable: Math.max(0, Math.min(before.running, after.running) - 1),
  };
}

function parseStat(text: string): { ticks: number[]; cores: number; running: number } {
  const [all = [], ...each] = rows(text).filter(([name]) => name?.startsWith('cpu'));
  // The columns after the eighth are guests' time, which the first two already include.
  return { ticks: all.slice(1, 9).map(Number), cores: each.length, running: parseCounters(text).procs_running ?? 0 };
}
