import type { PressureFacts, Probe, ProbeContext, Stall } from '@aic/plugin-sdk';
import { tryText } from '../procfs/read.ts';
import { percent, percentOf } from '@aic/plugin-sdk/terminal/amounts';

const SOME = /^some avg10=([\d.]+) avg60=([\d.]+) \S+ total=(\d+)/m;

export const pressureProbe: Probe<PressureFacts> = {
  id: 'pressure',
  summary: 'time spent waiting for CPU, memory and I/O',
  topics: ['cpu', 'memory', 'io'],
  sources: [{ platform: 'linux', collect }],
  describe: (facts) =>
    Object.entries(facts).map(
      ([resource, { now, last_10s, last_60s }]) =>
        `${resource}: ${percent(now)} now, ${percent(last_10s)} over 10 s, ${percent(last_60s)} over 60 s`,
    ),
};

async function collect(context: ProbeContext): Promise<PressureFacts> {
  const stallOf = async (resource: keyof PressureFacts): Promise<Stall> => {
    const { before, after, secs } = await context.sampleTwice(
      () =>
        SOME.exec(tryText(context.root, `/proc/pressure/${resource}`) ?? '') ??
        context.giveUp('unavailable', 'this kernel does not measure pressure'),
    );
    const now = Math.min(100, percentOf(Number(after[3]) - Number(before[3]), secs * 1e6));
    return { now, last_10s: Number(after[1]), last_60s: Number(after[2]) };
  };
  const [cpu, memory, io] = await Promise.all([stallOf('cpu'), stallOf('memory'), stallOf('io')]);
  return { cpu, memory, io };
}
