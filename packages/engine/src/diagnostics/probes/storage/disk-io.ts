import type { BlockDevice, DiskIoFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { readText, rows, tryStat } from '../../procfs/read.ts';
import { top } from '../../tally.ts';
import { percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';

const SECTOR_BYTES = 512;

export const diskIoProbe: Probe<DiskIoFacts> = {
  id: 'disk_io',
  summary: 'disk activity',
  topics: ['io', 'disk'],
  sources: [{ platform: 'linux', collect }],
  describe: ({ devices }) => devices.slice(0, 8).map(describeDevice),
};

export function describeDevice(device: BlockDevice): string {
  const { name, busy_percent, wait_ms, read_bytes_per_sec: read, write_bytes_per_sec: written } = device;
  return `${name}: ${percent(busy_percent)} busy, ${wait_ms.toFixed(1)} ms a request, reads ${size(read)}/s, writes ${size(written)}/s`;
}

async function collect(context: ProbeContext): Promise<DiskIoFacts> {
  const { root } = context;
  const { before, after, secs } = await context.sampleTwice(
    () => new Map(rows(readText(root, '/proc/diskstats')).map(([, , name = '', ...rest]) => [name, rest.map(Number)])),
  );
  const devices = [...after]
    .filter(([name, counters]) => counters.some(Boolean) && !tryStat(root, `/sys/class/block/${name}/partition`))
    .map(([name, counters]): BlockDevice => {
      const changes = counters.map((value, index) => Math.max(0, value - (before.get(name)?.[index] ?? value)));
      const [reads = 0, , read = 0, readMs = 0, writes = 0, , written = 0, writeMs = 0, , busyMs = 0] = changes;
      return {
        name,
        busy_percent: Math.min(100, percentOf(busyMs, secs * 1000)),
        // If no request ended, those in flight have waited at least as long as the device was busy.
        wait_ms: reads + writes > 0 ? (readMs + writeMs) / (reads + writes) : busyMs,
        read_bytes_per_sec: (read * SECTOR_BYTES) / secs,
        write_bytes_per_sec: (written * SECTOR_BYTES) / secs,
      };
    });
  return { devices: top(devices, (device) => device.busy_percent) };
}
