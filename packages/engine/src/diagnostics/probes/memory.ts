import type { MemoryFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { readPageBytes } from '../procfs/processes.ts';
import { parseCounters, readText, rows, tryText } from '../procfs/read.ts';
import { size } from '@aic/plugin-sdk/terminal/amounts';
import { macMemory } from './macos/memory.ts';

export const memoryProbe: Probe<MemoryFacts> = {
  id: 'memory',
  summary: 'memory and swap',
  topics: ['memory'],
  sources: [{ platform: 'linux', collect }, macMemory],
  describe: ({ total_bytes, available_bytes, swap }) => [
    `${size(available_bytes)} available of ${size(total_bytes)}`,
    ...(swap
      ? [`swap: ${size(swap.used_bytes)} of ${size(swap.total_bytes)}, ${size(swap.in_bytes_per_sec)}/s read back`]
      : []),
  ],
};

async function collect(context: ProbeContext): Promise<MemoryFacts> {
  const { root } = context;
  const { before, after, secs } = await context.sampleTwice(
    () => parseCounters(tryText(root, '/proc/vmstat')).pswpin ?? 0,
  );
  const info = parseCounters(readText(root, '/proc/meminfo'));
  const bytes = (name: string): number => (info[name] ?? 0) * 1024;
  const swap = {
    used_bytes: bytes('SwapTotal') - bytes('SwapFree'),
    total_bytes: bytes('SwapTotal'),
    in_bytes_per_sec: ((after - before) * context.shared(readPageBytes)) / secs,
  };
  return {
    total_bytes: bytes('MemTotal'),
    available_bytes: bytes('MemAvailable') + readZfsCache(root),
    shared_bytes: bytes('Shmem'),
    swap: swap.total_bytes > 0 ? swap : undefined,
  };
}

/** ZFS gives its cache back on demand, but the kernel does not count that as available. */
export function readZfsCache(root: string): number {
  const stats = rows(tryText(root, '/proc/spl/kstat/zfs/arcstats') ?? '');
  const value = (wanted: string): number => Number(stats.find(([name]) => name === wanted)?.[2] ?? 0);
  return Math.max(0, value('size') - value('c_min'));
}
