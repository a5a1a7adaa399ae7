import type { Filesystem } from '@aic/plugin-sdk';
import type { Snapshot } from './store/record.ts';

const MAX_DISKS = 4;
const LEAST_PERCENT = 1;

/** The disks worth a chart: those that got fullest. A host has dozens that stay empty. */
export function chartedMounts(snapshots: readonly Snapshot[]): Set<string> {
  const fullestFirst = snapshots
    .flatMap(({ facts }) => facts?.disk?.filesystems ?? [])
    .filter((filesystem) => filesystem.read_only !== 'by-design' && usedPercent(filesystem) >= LEAST_PERCENT)
    .sort((a, b) => usedPercent(b) - usedPercent(a));
  return new Set([...new Set(fullestFirst.map(({ mount }) => mount))].slice(0, MAX_DISKS));
}

export function metricsOf({ facts }: Snapshot, mounts: ReadonlySet<string>): Record<string, number> | undefined {
  if (!facts) return undefined;
  const { cpu, memory, cgroups, disk } = facts;
  const metrics: Record<string, number> = {};
  const add = (name: string, percent: number): void => void (metrics[`${name} %`] = Math.round(percent * 10) / 10);
  if (cpu) add('cpu', cpu.busy_percent);
  if (memory) add('memory', 100 - (100 * memory.available_bytes) / memory.total_bytes);
  const limited = (cgroups?.groups ?? []).flatMap((group) => group.memory ?? []);
  if (limited.length > 0)
    add('nearest memory limit', Math.max(...limited.map((each) => (100 * each.used_bytes) / each.limit_bytes)));
  for (const filesystem of disk?.filesystems ?? [])
    if (mounts.has(filesystem.mount)) add(`disk ${filesystem.mount}`, usedPercent(filesystem));
  return metrics;
}

function usedPercent({ used_bytes, available_bytes }: Filesystem): number {
  return (100 * used_bytes) / (used_bytes + available_bytes || 1);
}
