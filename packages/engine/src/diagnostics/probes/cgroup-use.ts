import type { Cgroup, ProbeContext } from '@aic/plugin-sdk';
import { readIoCount, readIoLimits } from '../procfs/cgroup-io.ts';
import { readCpuLimit, readMemoryLimit, readMemoryUse, type CgroupPlace } from '../procfs/cgroups.ts';
import { parseCounters, tryNumber, tryText } from '../procfs/read.ts';
import { top } from '../tally.ts';
import { percentOf } from '@aic/plugin-sdk/terminal/amounts';

// Each gives undefined, and takes no sample, for a group without that limit.

/** With fewer, one short burst would read as constant throttling. */
const MIN_PERIODS = 3;

export async function measureMemory(context: ProbeContext, place: CgroupPlace): Promise<Cgroup['memory']> {
  const limit_bytes = place.controllers.includes('memory') ? readMemoryLimit(context.root, place) : undefined;
  if (limit_bytes === undefined) return undefined;
  const { before, after } = await context.sampleTwice(() => readMemoryUse(context.root, place));
  return { used_bytes: Math.min(before.used, after.used), shared_bytes: after.shared, limit_bytes };
}

export async function measureCpu(context: ProbeContext, place: CgroupPlace): Promise<Cgroup['cpu']> {
  const limit_cores = place.controllers.includes('cpu') ? readCpuLimit(context.root, place) : undefined;
  if (limit_cores === undefined) return undefined;
  const { before, after } = await context.sampleTwice(() =>
    parseCounters(tryText(context.root, `${place.folder}/cpu.stat`)),
  );
  const change = (name: string): number => (after[name] ?? 0) - (before[name] ?? 0);
  return {
    limit_cores,
    throttled_percent: percentOf(change('nr_throttled'), Math.max(MIN_PERIODS, change('nr_periods'))),
  };
}

export async function measureTasks(
  context: ProbeContext,
  { folder, controllers }: CgroupPlace,
): Promise<Cgroup['tasks']> {
  const { root } = context;
  const limit = controllers.includes('pids') ? tryNumber(root, `${folder}/pids.max`) : undefined;
  if (limit === undefined) return undefined;
  const { before, after } = await context.sampleTwice(() => ({
    count: tryNumber(root, `${folder}/pids.current`) ?? 0,
    refused: parseCounters(tryText(root, `${folder}/pids.events`)).max ?? 0,
  }));
  return { count: Math.min(before.count, after.count), limit, refused_now: after.refused - before.refused };
}

export async function measureIo(context: ProbeContext, place: CgroupPlace): Promise<Cgroup['io']> {
  const limits = readIoLimits(context.root, place);
  if (limits.length === 0) return undefined;
  const { before, after, secs } = await context.sampleTwice(() =>
    limits.map((limit) => readIoCount(context.root, place, limit)),
  );
  const uses = limits.map(({ kind, perSec }, index) => ({
    kind,
    limit: perSec,
    used_percent: percentOf((after[index] ?? 0) - (before[index] ?? 0), perSec * secs),
  }));
  return top(uses, (use) => use.used_percent)[0];
}
