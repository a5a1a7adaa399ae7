import type { Facts, FindingRule, ProcessInfo } from '@aic/plugin-sdk';
import { cores, percent } from '@aic/plugin-sdk/terminal/amounts';
import { groupName, innermost, limitFile } from '../cgroup-limits.ts';
import { blame, consumers, cpuDemand, describeConsumer, processesIn } from '../culprits.ts';
import { aCgroup, aProcess } from '../example-facts.ts';
import { isBatchWork } from './batch-work.ts';

const limited = (throttled_percent: number, changes: Partial<ProcessInfo>): Facts<'cgroups'> => ({
  cgroups: { groups: [aCgroup({ cpu: { limit_cores: 0.5, throttled_percent } })] },
  process: { processes: [aProcess(changes)] },
});

export const cgroupThrottled: FindingRule<Facts<'cgroups'>> = {
  id: 'cgroup.cpu-throttled',
  needs: ['cgroups'],
  topics: ['throttle', 'cpu', 'slow', 'container'],
  threshold: 50,
  explains: ['cpu.hog', 'cpu.saturated'],
  judge: (facts, { threshold, topics }) =>
    innermost(facts.cgroups.groups.filter(({ cpu }) => cpu && cpu.throttled_percent >= threshold)).flatMap((group) => {
      const { cpu, path, pids } = group;
      const [user] = consumers(processesIn(facts, pids), cpuDemand);
      // With nobody else at work, it was aic that used the quota.
      if (!cpu || !user || (user.amount < cpu.limit_cores * 10 && user.process.busy_threads === 0)) return [];
      if (!topics.includes('cpu') && isBatchWork(facts, user.process)) return [];
      return {
        severity: 'warn',
        subject: path,
        message: `${groupName(facts, group)} is throttled ${percent(cpu.throttled_percent)} of the time by its CPU limit of ${cores(cpu.limit_cores)}: ${describeConsumer(facts, user)} wants more.`,
        culprit: blame(user.process, `held to ${percent(user.amount)} CPU`),
        followup: `Find why it is so busy, or raise the limit in ${limitFile(group, 'cpu.cfs_quota_us', 'cpu.max')}`,
        links: pids.map((pid) => `pid:${pid}`),
      };
    }),
  examples: {
    fires: [
      {
        name: 'at its quota',
        says: 'by its CPU limit of 0.5 cores: java (pid 412)',
        facts: limited(100, { cpu_percent: 50 }),
      },
    ],
    quiet: [
      { name: 'now and then', facts: limited(20, { cpu_percent: 40 }) },
      { name: 'by aic itself', facts: limited(60, { cpu_percent: 0 }) },
      { name: 'a build', facts: limited(100, { name: 'rustc', cpu_percent: 50 }) },
    ],
  },
};
