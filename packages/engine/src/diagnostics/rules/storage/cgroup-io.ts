import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { size } from '@aic/plugin-sdk/terminal/amounts';
import { groupName, innermost } from '../cgroup-limits.ts';
import { blame, identify, processesIn } from '../culprits.ts';
import { aCgroup, aProcess, MB } from '../example-facts.ts';

const limited = (used_percent: number, state: string): Facts<'cgroups'> => ({
  cgroups: { groups: [aCgroup({ io: { kind: 'wbps', limit: 2 * MB, used_percent } })] },
  process: { processes: [aProcess({ state })] },
});

export const cgroupIo: FindingRule<Facts<'cgroups'>> = {
  id: 'cgroup.io-throttled',
  needs: ['cgroups'],
  topics: ['io', 'slow', 'disk', 'container'],
  // The kernel lets requests through in batches, so half a second can fall well short of the limit.
  threshold: 60,
  explains: ['io.saturated', 'process.stuck'],
  judge: (facts, { threshold }) =>
    innermost(facts.cgroups.groups.filter(({ io }) => io && io.used_percent >= threshold)).flatMap((group) => {
      const { io, path, pids, folder } = group;
      const waiting = processesIn(facts, pids).find(({ state }) => state === 'D');
      if (!io || !waiting) return [];
      const limit = `${io.kind.endsWith('bps') ? `${size(io.limit)}/s` : `${io.limit} requests a second`} for ${io.kind.startsWith('r') ? 'reads' : 'writes'}`;
      return {
        severity: 'warn',
        subject: path,
        message: `${groupName(facts, group)} has saturated its I/O limit of ${limit}: ${identify(facts, waiting)} waits for the disk.`,
        culprit: blame(waiting, `held to ${limit}`),
        followup: `Find why it needs so much I/O, or raise the limit in ${folder}`,
        links: ['blocked-on-io'],
      };
    }),
  examples: {
    fires: [{ name: 'at its limit', says: 'I/O limit of 2 MB/s for writes: java (pid 412)', facts: limited(100, 'D') }],
    quiet: [
      { name: 'well below it', facts: limited(10, 'D') },
      { name: 'a burst that has ended', facts: limited(90, 'S') },
    ],
  },
};
