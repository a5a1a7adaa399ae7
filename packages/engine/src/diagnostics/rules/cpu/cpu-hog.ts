import type { Facts, FindingRule, ProcessInfo } from '@aic/plugin-sdk';
import { sum } from '../../tally.ts';
import { count, duration, percent, percentOf } from '@aic/plugin-sdk/terminal/amounts';
import { blame, consumers, cpuDemand, describeConsumer } from '../culprits.ts';
import { aCpu, aProcess, manyProcesses } from '../example-facts.ts';
import { isBatchWork } from './batch-work.ts';

/** Wanting twice as many cores as there are makes everything else wait, however busy the host reads. */
const OVERSUBSCRIBED = 2;
const RUNAWAY_SECS = 60;
const RUNAWAY_SHARE_OF_HOST = 0.2;
const ASKED_PERCENT = 50;
const MAX_PIDS_NAMED = 8;

const spinning = { name: 'miner', state: 'R', cpu_percent: 100, busy_threads: 1, age_secs: 5, cpu_secs: 5 };
const running = (...processes: ProcessInfo[]): Facts<'process' | 'cpu'> => ({
  cpu: aCpu({ busy_percent: 100 }),
  process: { processes },
});

export const cpuHog: FindingRule<Facts<'process' | 'cpu'>> = {
  id: 'cpu.hog',
  needs: ['process', 'cpu'],
  topics: ['cpu', 'slow'],
  explains: ['cpu.saturated'],
  judge(facts, { threshold, topics }) {
    const { cores, busy_percent, load } = facts.cpu;
    const busy = facts.process.processes.filter((each) => each.busy_threads > 0 || each.cpu_percent >= ASKED_PERCENT);
    const unplanned = busy.filter((process) => !isBatchWork(facts, process));
    const wanted = sum(unplanned, ({ busy_threads }) => busy_threads);
    const runaways = unplanned.filter(
      ({ cpu_percent, cpu_secs, age_secs }) =>
        cpu_secs >= RUNAWAY_SECS &&
        Math.min(cpu_percent, percentOf(cpu_secs, age_secs) * 2) >= threshold &&
        cpu_percent >= cores * 100 * RUNAWAY_SHARE_OF_HOST,
    );
    const crowding = wanted >= cores * OVERSUBSCRIBED;
    // On a single core, any command at all would fill the host.
    const filling = crowding || (wanted >= Math.max(2, cores) && busy_percent >= threshold);
    const asked = topics.includes('cpu') ? busy : topics.includes('slow') && busy_percent >= threshold ? unplanned : [];
    const [first, ...others] = consumers(filling ? unplanned : runaways.length > 0 ? runaways : asked, cpuDemand);
    if (!first || (first.amount < ASKED_PERCENT / 5 && !filling)) return [];

    const { pid, cpu_secs, age_secs } = first.process;
    const namesakes = first.count > 1 ? first.pids.slice(0, MAX_PIDS_NAMED) : [pid];
    const use = `${describeConsumer(facts, first)} uses ${percent(first.amount)} CPU`;
    return [
      {
        severity: 'warn',
        confidence: crowding ? 'high' : 'medium',
        subject: 'cpu',
        message: crowding
          ? `${count(wanted, 'busy thread')} compete for ${count(cores, 'core')}: ${use}.`
          : `${filling ? 'Every core is busy: ' : ''}${use}, on a host with ${count(cores, 'core')}.`,
        culprit: blame(first.process, `${percent(first.process.cpu_percent)} CPU`),
        evidence: [
          `the host is ${percent(busy_percent)} busy, with a load of ${load[0].toFixed(1)}`,
          `pid ${pid} has used ${duration(cpu_secs)} of CPU since it started, ${duration(age_secs)} ago`,
          ...others.map((other) => `${describeConsumer(facts, other)} uses ${percent(other.amount)} CPU`),
        ],
        followup: `If that work is not wanted, stop it; otherwise make it yield: renice -n 19 -p ${namesakes.join(' ')}`,
      },
    ];
  },
  examples: {
    fires: [
      {
        name: 'far more work than cores',
        says: '6 busy threads compete for 2 cores: miner',
        facts: running(...manyProcesses(6, { ...spinning, cpu_percent: 33 })),
      },
      { name: 'a job on each core', says: 'Every core is busy: miner', facts: running(...manyProcesses(2, spinning)) },
      {
        name: 'a loop that never ends',
        says: 'miner (pid 412) uses 100% CPU',
        facts: running(aProcess({ ...spinning, age_secs: 900, cpu_secs: 880 })),
      },
      {
        name: 'any busy process, when asked',
        symptom: 'HighCPULoad',
        says: 'miner (pid 412)',
        facts: running(aProcess(spinning)),
      },
    ],
    quiet: [
      { name: 'one job, just begun', facts: running(aProcess(spinning)) },
      {
        name: 'a wide build',
        facts: running(aProcess({ name: 'make' }), ...manyProcesses(8, { ...spinning, name: 'protoc', ppid: 412 })),
      },
      { name: 'niced work', facts: running(...manyProcesses(8, { ...spinning, nice: 19 })) },
      {
        name: 'a server in a busy moment',
        facts: running(aProcess({ ...spinning, age_secs: 90_000, cpu_secs: 4000 })),
      },
    ],
  },
};
