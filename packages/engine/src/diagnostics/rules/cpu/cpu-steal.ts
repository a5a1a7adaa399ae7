import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { percent } from '@aic/plugin-sdk/terminal/amounts';
import { blameThing } from '../culprits.ts';
import { aCpu } from '../example-facts.ts';

/** With less work than this, the hypervisor's share is of time that nobody wanted. */
const WORKING_PERCENT = 30;

export const cpuSteal: FindingRule<Facts<'cpu'>> = {
  id: 'cpu.steal',
  needs: ['cpu'],
  topics: ['cpu', 'slow'],
  threshold: 30,
  explains: ['cpu.saturated'],
  judge: ({ cpu: { steal_percent = 0, busy_percent } }, { threshold }) =>
    steal_percent < threshold || (busy_percent < WORKING_PERCENT && steal_percent < 2 * threshold)
      ? []
      : [
          {
            severity: 'warn',
            confidence: 'medium',
            subject: 'hypervisor',
            message: `The hypervisor takes ${percent(steal_percent)} of this machine's CPU time (steal).`,
            culprit: blameThing('hypervisor', 'a busy neighbour, or spent CPU credits'),
            followup: "Check the instance's CPU credits, or move it to another host. To watch it: vmstat 1 5",
          },
        ],
  examples: {
    fires: [
      { name: 'credits are spent', says: 'takes 80%', facts: { cpu: aCpu({ busy_percent: 20, steal_percent: 80 }) } },
    ],
    quiet: [{ name: 'the usual trickle', facts: { cpu: aCpu({ busy_percent: 90, steal_percent: 4 }) } }],
  },
};
