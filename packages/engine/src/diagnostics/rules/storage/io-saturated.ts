import type { DiskIoFacts, Facts, FindingRule } from '@aic/plugin-sdk';
import { describeDevice } from '../../probes/storage/disk-io.ts';
import { percent, size } from '@aic/plugin-sdk/terminal/amounts';
import { isBatchWork } from '../cpu/batch-work.ts';
import { blame, consumers, describeConsumer, isContained } from '../culprits.ts';
import { aHost, aProcess, MB, pressureOn } from '../example-facts.ts';

const SLOW_REQUEST_MS = 100;
/** Percentages of time in which tasks waited for I/O: over ten seconds on a busy device, and on any. */
const STALLED = 15;
const BADLY_STALLED = 50;
const ASKED_BUSY_PERCENT = 50;

const busy = (busy_percent: number, wait_ms: number): DiskIoFacts => ({
  devices: [{ name: 'sda', busy_percent, wait_ms, read_bytes_per_sec: 0, write_bytes_per_sec: 90 * MB }],
});
const writing = { processes: [aProcess({ name: 'rsync', io_bytes_per_sec: 90 * MB })] };

export const ioSaturated: FindingRule<Facts<'disk_io'>> = {
  id: 'io.saturated',
  needs: ['disk_io'],
  topics: ['io', 'slow', 'disk'],
  explains: ['process.stuck', 'cpu.saturated'],
  judge(facts, { threshold, topics }) {
    const [device] = facts.disk_io.devices;
    if (!device) return [];
    const { now = 0, last_10s = 0 } = facts.pressure?.io ?? {};
    const traffic = device.read_bytes_per_sec + device.write_bytes_per_sec;
    const users = consumers(facts.process?.processes ?? [], (process) => process.io_bytes_per_sec ?? 0);
    const user = users.find(({ amount }) => amount >= traffic / 4);
    const asked = topics.includes('io');
    // A device that serves requests side by side is "100% busy" long before anyone waits, so waiting must show too.
    const saturated =
      device.busy_percent >= threshold &&
      (last_10s >= STALLED || (!facts.pressure && device.wait_ms >= SLOW_REQUEST_MS));
    const stalled = Math.min(now, last_10s) >= BADLY_STALLED && traffic > 0;
    if (!saturated && !stalled && !(asked && user && device.busy_percent >= ASKED_BUSY_PERCENT)) return [];
    if (user ? !asked && isBatchWork(facts, user.process) : isContained(facts)) return [];

    const state =
      device.busy_percent >= ASKED_BUSY_PERCENT
        ? `${device.name} is saturated (${percent(device.busy_percent)} busy)`
        : `Tasks wait for I/O ${percent(now)} of the time`;
    return [
      {
        severity: 'warn',
        confidence: saturated ? 'high' : 'medium',
        subject: device.name,
        message: `${state}${user ? `: ${describeConsumer(facts, user)} reads and writes ${size(user.amount)}/s` : ''}.`,
        culprit: user && blame(user.process, `${size(user.amount)}/s of I/O`),
        evidence: [
          describeDevice(device),
          ...(facts.pressure ? [`tasks waited for I/O ${percent(last_10s)} of the last 10 s`] : []),
        ],
        followup: user
          ? `Pause it, or lower its priority: ionice -c 3 -p ${user.process.pid}`
          : 'See who uses the disk, as root: pidstat -d 1 5',
        links: ['blocked-on-io'],
      },
    ];
  },
  examples: {
    fires: [
      {
        name: 'a copy takes the disk',
        says: 'rsync (pid 412)',
        facts: { disk_io: busy(99, 40), pressure: pressureOn('io', 40), process: writing },
      },
      {
        name: 'slow requests, on a kernel without pressure',
        says: 'sda is saturated',
        facts: { disk_io: busy(99, 400) },
      },
      {
        name: 'a throttled device',
        says: 'Tasks wait for I/O 80%',
        facts: { disk_io: busy(5, 1), pressure: pressureOn('io', 80), process: writing },
      },
    ],
    quiet: [
      {
        name: 'a fast disk at work',
        facts: { disk_io: busy(100, 0.2), pressure: pressureOn('io', 3), process: writing },
      },
      {
        name: "a neighbour's work, from inside a container",
        facts: { disk_io: busy(99, 40), pressure: pressureOn('io', 40), host: aHost({ container: { age_secs: 9 } }) },
      },
    ],
  },
};
