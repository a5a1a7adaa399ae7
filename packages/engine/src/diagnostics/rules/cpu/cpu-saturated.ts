import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { groupsOf } from '../../tally.ts';
import { count, percent } from '@aic/plugin-sdk/terminal/amounts';
import { blame, consumers, describeConsumer, isContained } from '../culprits.ts';
import { aCpu, aHost, aProcess, pressureOn } from '../example-facts.ts';
import { isBatchWork } from './batch-work.ts';

const QUEUED_PER_CORE = 3;
const STALLED_PERCENT = 80;

const swamped = aCpu({ busy_percent: 100, runnable: 14, load: [13, 9, 4] });

/** For load that `cpu.hog` cannot pin on lasting processes, such as a storm of short ones. */
export const cpuSaturated: FindingRule<Facts<'cpu'>> = {
  id: 'cpu.saturated',
  needs: ['cpu'],
  topics: ['cpu', 'slow'],
  judge(facts, { threshold }) {
    const { cores, busy_percent, steal_percent = 0, load, runnable = load[0] } = facts.cpu;
    const stalled = facts.pressure?.cpu.last_60s ?? 0;
    const queued =
      runnable >= cores * QUEUED_PER_CORE && (load[0] >= cores * QUEUED_PER_CORE || stalled >= STALLED_PERCENT);
    if (busy_percent + steal_percent < threshold || !queued || isContained(facts)) return [];

    const working = facts.process?.processes.filter(({ cpu_percent }) => cpu_percent > 0) ?? [];
    const [user] = consumers(working, ({ cpu_percent }) => cpu_percent);
    const [kind] = groupsOf(working, (process) => isBatchWork(facts, process));
    if ([user?.process, kind?.[0]].some((process) => process && isBatchWork(facts, process))) return [];
    return [
      {
        severity: 'warn',
        subject: 'cpu',
        message: `${count(Math.round(runnable), 'thread')} queue for ${count(cores, 'core')}${user ? `: ${describeConsumer(facts, user)} uses the most, ${percent(user.amount)} CPU` : ''}.`,
        culprit: user && blame(user.process, `${percent(user.process.cpu_percent)} CPU`),
        evidence: [
          `load ${load.map((value) => value.toFixed(1)).join(', ')} over 1, 5 and 15 min`,
          ...(facts.pressure ? [`tasks waited for a core ${percent(stalled)} of the last minute`] : []),
        ],
        followup: 'Shed load or add cores. To see who runs: pidstat 1 5',
        links: ['*'],
      },
    ];
  },
  examples: {
    fires: [
      { name: 'a long run queue', says: '14 threads queue for 2 cores', facts: { cpu: swamped } },
      {
        name: 'pressure before the load shows it',
        says: 'queue',
        facts: { cpu: { ...swamped, load: [4, 1, 1] }, pressure: pressureOn('cpu', 95) },
      },
    ],
    quiet: [
      { name: 'every core at work', facts: { cpu: aCpu({ busy_percent: 100, runnable: 3, load: [3, 3, 3] }) } },
      { name: 'load that has passed', facts: { cpu: aCpu({ load: [20, 20, 9] }) } },
      {
        name: 'a build',
        facts: { cpu: swamped, process: { processes: [aProcess({ name: 'cc1plus', cpu_percent: 20 })] } },
      },
      {
        name: "the machine's, from inside a container",
        facts: { cpu: swamped, host: aHost({ container: { age_secs: 9 } }) },
      },
    ],
  },
};
