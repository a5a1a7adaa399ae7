import { cpus, loadavg } from 'node:os';
import type { CpuFacts, ProbeSource } from '@aic/plugin-sdk';
import { sum } from '../../tally.ts';
import { percentOf } from '@aic/plugin-sdk/terminal/amounts';

export const macCpu: ProbeSource<CpuFacts> = {
  platform: 'darwin',
  async collect(context) {
    const { before, after } = await context.sampleTwice(() => cpus().map(({ times }) => times));
    const busy = (times: typeof after): number => sum(times, ({ user, nice, sys }) => user + nice + sys);
    const idle = (times: typeof after): number => sum(times, (each) => each.idle);
    const worked = busy(after) - busy(before);
    const [one = 0, five = 0, fifteen = 0] = loadavg();
    return {
      cores: after.length,
      busy_percent: percentOf(worked, worked + idle(after) - idle(before)),
      load: [one, five, fifteen],
    };
  },
};
