import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { top } from '../../tally.ts';
import { severityAt } from '../../thresholds.ts';
import { percent, percentOf } from '@aic/plugin-sdk/terminal/amounts';
import { blame, identify, restart } from '../culprits.ts';
import { FAILURES } from '../error-links.ts';

const java = { pid: 412, name: 'java' };
const holding = (open: number, hostOpen = 5000): Facts<'fd'> => ({
  fd: {
    open: hostOpen,
    limit: 100_000,
    processes: [{ ...java, open, limit: 1024, mostly: { what: 'sockets', count: open - 9 } }],
  },
});

export const processDescriptors: FindingRule<Facts<'fd'>> = {
  id: 'fd.process',
  needs: ['fd'],
  explains: ['tcp.listen-overflow', 'cpu.hog', ...FAILURES],
  judge: (facts, { threshold }) =>
    facts.fd.processes
      .filter(({ open, limit }) => percentOf(open, limit) >= threshold)
      .map((use) => {
        const { pid, open, limit, mostly } = use;
        const state = open >= limit ? 'is out of file descriptors' : 'is running out of file descriptors';
        return {
          severity: severityAt(percentOf(open, limit)),
          subject: use.name,
          message: `${identify(facts, use)} ${state}: ${open} of ${limit} are open${mostly ? `, mostly ${mostly.what}` : ''}.`,
          culprit: blame(use, `${open} of ${limit} descriptors`),
          followup: `If it is leaking them, ${restart(facts, use)}; otherwise raise its limit: prlimit --pid ${pid} --nofile=${limit * 4}`,
          links: ['errno:EMFILE'],
        };
      }),
  examples: {
    fires: [
      {
        name: 'at its limit',
        says: 'java (pid 412) is out of file descriptors: 1024 of 1024 are open, mostly sockets',
        facts: holding(1024),
      },
    ],
    quiet: [{ name: 'many, with room', facts: holding(800) }],
  },
};

export const hostDescriptors: FindingRule<Facts<'fd'>> = {
  id: 'fd.host',
  needs: ['fd'],
  explains: FAILURES,
  judge(facts, { threshold }) {
    const { open, limit, processes } = facts.fd;
    const share = percentOf(open, limit);
    if (share < threshold) return [];
    const [holder] = top(processes, (use) => use.open);
    return [
      {
        severity: severityAt(share),
        subject: 'file descriptors',
        message: `The host has used ${percent(share)} of its ${limit} file descriptors${holder ? `: ${identify(facts, holder)} holds the most, ${holder.open}` : ''}.`,
        culprit: holder && blame(holder, `${holder.open} descriptors`),
        followup: 'Restart what leaks them, or raise fs.file-max (kern.maxfiles on macOS) with sysctl.',
        links: ['errno:EMFILE'],
      },
    ];
  },
  examples: {
    fires: [
      {
        name: 'the table is nearly full',
        says: '97% of its 100000 file descriptors: java',
        facts: holding(500, 97_000),
      },
    ],
    quiet: [{ name: 'one process at its own limit', facts: holding(1024) }],
  },
};
