import type { Change, Cgroup, HostFacts, MemoryFacts } from '@aic/plugin-sdk';
import { cores, duration, percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';
import { change } from './kinds.ts';
import { match, type Comparer } from './span.ts';

const ROUNDING_SECS = 3;
const MEMORY_POINTS = 20;

export function restartBetween(before: HostFacts | undefined, after: HostFacts | undefined, secs: number): Change[] {
  if (!before || !after) return [];
  // A boot's id does not depend on the clock, which may have been set in between.
  const rebooted =
    before.boot_id && after.boot_id
      ? before.boot_id !== after.boot_id
      : after.uptime_secs < Math.max(before.uptime_secs, secs);
  if (rebooted) return [change('host.rebooted', after.hostname, `up ${duration(after.uptime_secs)}`)];
  if (!before.container || !after.container) return [];
  const lateBy = after.uptime_secs - before.uptime_secs - (after.container.age_secs - before.container.age_secs);
  const detail = `this container is up ${duration(after.container.age_secs)}`;
  return lateBy > ROUNDING_SECS ? [change('host.restarted', after.hostname, detail)] : [];
}

export const compareHost: Comparer = ({ before, after }) => {
  const changes: Change[] = [];
  const [then, now] = [before.host, after.host];
  if (then && now) {
    if (then.kernel !== now.kernel) changes.push(change('host.upgraded', 'kernel', `${then.kernel} → ${now.kernel}`));
    if (then.os !== now.os) changes.push(change('host.upgraded', 'system', `${then.os} → ${now.os}`));
    if (then.hostname !== now.hostname) changes.push(change('host.renamed', now.hostname, `was ${then.hostname}`));
  }
  if (before.clock?.synchronised && after.clock?.synchronised === false)
    changes.push(change('clock.unsynchronised', 'clock', 'no longer follows a time server'));
  return changes;
};

export const compareMemory: Comparer = ({ before: { memory: then }, after: { memory: now } }) => {
  if (!then || !now) return [];
  const used = ({ total_bytes, available_bytes }: MemoryFacts): number =>
    percentOf(total_bytes - available_bytes, total_bytes);
  if (Math.abs(used(now) - used(then)) < MEMORY_POINTS) return [];
  const detail = `${percent(used(then))} → ${percent(used(now))} used, ${size(now.available_bytes)} available`;
  return [change(used(now) > used(then) ? 'memory.grew' : 'memory.shrank', 'memory', detail)];
};

export const compareLimits: Comparer = ({ before, after }) => {
  const { kept } = match(before.cgroups?.groups, after.cgroups?.groups, ({ folder }) => folder);
  return kept
    .filter(([then, now]) => limitsOf(then) !== limitsOf(now))
    .map(([then, now]) => change('limit.changed', now.path, `${limitsOf(then)} → ${limitsOf(now)}`));
};

function limitsOf({ memory, cpu, tasks }: Cgroup): string {
  const limits = [memory && size(memory.limit_bytes), cpu && cores(cpu.limit_cores), tasks && `${tasks.limit} tasks`];
  return limits.filter(Boolean).join(', ') || 'no limit';
}
