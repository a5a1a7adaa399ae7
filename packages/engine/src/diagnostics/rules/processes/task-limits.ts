import type { Facts, FindingRule, ProcessInfo, RuleFinding } from '@aic/plugin-sdk';
import { groupsOf, sum, top } from '../../tally.ts';
import { severityAt } from '../../thresholds.ts';
import { count, percentOf } from '@aic/plugin-sdk/terminal/amounts';
import { groupLinks, groupName, innermost, limitFile } from '../cgroup-limits.ts';
import { blame, identify, infoOf, processesIn, restart } from '../culprits.ts';
import { FAILURES } from '../error-links.ts';
import { aCgroup, aProcess, manyProcesses } from '../example-facts.ts';

/** A service that never forks may be given a limit of just its own threads. */
const SMALLEST_MEANT_LIMIT = 5;
/** A process with less than this share of the tasks is not why they ran out. */
const TELLING_SHARE = 0.1;

const forking = [
  aProcess({ name: 'cron', user_task_limit: 100 }),
  ...manyProcesses(97, { name: 'sendmail', ppid: 412 }),
];
const limitedTo = (limit: number, tasks: number): Facts<'cgroups'> => ({
  cgroups: {
    groups: [aCgroup({ pids: forking.map(({ pid }) => pid), tasks: { count: tasks, limit, refused_now: 0 } })],
  },
  process: { processes: forking },
});

export const cgroupTasks: FindingRule<Facts<'cgroups'>> = {
  id: 'cgroup.pids',
  needs: ['cgroups'],
  topics: ['pids', 'process', 'container'],
  explains: FAILURES,
  judge: (facts, { threshold }) =>
    innermost(
      facts.cgroups.groups.filter(
        ({ tasks }) =>
          tasks &&
          tasks.limit >= SMALLEST_MEANT_LIMIT &&
          (percentOf(tasks.count, tasks.limit) >= threshold || tasks.refused_now > 0),
      ),
    ).flatMap((group) => {
      if (!group.tasks) return [];
      const raise = `raise the limit in ${limitFile(group, 'pids.max', 'pids.max')}`;
      // Zombies count against the limit, but are no longer listed as members.
      const zombies = facts.process?.processes.filter(({ state, ppid }) => state === 'Z' && group.pids.includes(ppid));
      const members = new Set([...processesIn(facts, group.pids), ...(zombies ?? [])]);
      const finding = describeLimit(facts, `${groupName(facts, group)} has`, group.tasks, [...members], raise);
      return { ...finding, subject: group.path, links: [...groupLinks(group.path), 'errno:EAGAIN'] };
    }),
  examples: {
    fires: [
      {
        name: 'children pile up',
        says: '98 of the 100 tasks that its pids limit allows: cron (pid 412) has 97 children',
        facts: limitedTo(100, 98),
      },
      {
        name: 'zombies pile up',
        says: 'java (pid 412) has 31 children',
        facts: {
          cgroups: { groups: [aCgroup({ tasks: { count: 32, limit: 32, refused_now: 0 } })] },
          process: { processes: [aProcess(), ...manyProcesses(31, { state: 'Z', ppid: 412 })] },
        },
      },
    ],
    quiet: [
      { name: 'room to spare', facts: limitedTo(4000, 98) },
      { name: 'a service that may not fork', facts: limitedTo(1, 1) },
    ],
  },
};

export const hostTasks: FindingRule<Facts<'process'>> = {
  id: 'process.pids',
  needs: ['process'],
  topics: ['pids', 'process'],
  explains: FAILURES,
  judge(facts, { threshold }) {
    const { processes, tasks } = facts.process;
    const links = ['errno:EAGAIN'];
    if (tasks && percentOf(tasks.count, tasks.limit) >= threshold)
      return [
        {
          ...describeLimit(facts, 'The host has', tasks, processes, 'raise kernel.pid_max and kernel.threads-max'),
          subject: 'pids',
          links,
        },
      ];
    // Root is not held to this limit.
    return groupsOf(
      processes.filter(({ uid }) => uid !== 0),
      ({ uid }) => uid,
    ).flatMap((owned) => {
      const limit = owned.reduce(
        (lowest, { user_task_limit }) => Math.min(lowest, user_task_limit || Infinity),
        Infinity,
      );
      const use = { count: sum(owned, ({ threads }) => threads), limit };
      if (limit < SMALLEST_MEANT_LIMIT || percentOf(use.count, limit) < threshold) return [];
      const user = `User ${owned[0].uid}`;
      return {
        ...describeLimit(facts, `${user} has`, use, owned, 'raise its nproc limit (ulimit -u)'),
        subject: user.toLowerCase(),
        links,
      };
    });
  },
  examples: {
    fires: [
      {
        name: 'a thread leak',
        says: 'java (pid 412) has 31000 threads',
        facts: { process: { processes: [aProcess({ threads: 31_000 })], tasks: { count: 32_000, limit: 32_768 } } },
      },
      {
        name: "a user's own limit",
        says: 'User 1000 has 98 of the 100 tasks',
        facts: { process: { processes: forking } },
      },
    ],
    quiet: [
      { name: 'room to spare', facts: { process: { processes: [aProcess()], tasks: { count: 900, limit: 32_768 } } } },
    ],
  },
};

function describeLimit(
  facts: Facts,
  opening: string,
  use: { count: number; limit: number; refused_now?: number },
  processes: readonly ProcessInfo[],
  raise: string,
): Omit<RuleFinding, 'subject'> {
  const parents = groupsOf(processes, ({ ppid }) => ppid).flatMap((children) => {
    const process = infoOf(facts, children[0].ppid);
    const [alike = children] = groupsOf(children, ({ name }) => name);
    return process
      ? { process, tasks: children.length, has: `${count(children.length, 'child', 'children')} (${alike[0].name})` }
      : [];
  });
  const threaded = processes.map((process) => ({
    process,
    tasks: process.threads,
    has: count(process.threads, 'thread'),
  }));
  const suspects = [...parents, ...threaded].filter(({ tasks }) => tasks > 1 && tasks >= use.count * TELLING_SHARE);
  const [maker] = top(suspects, ({ tasks }) => tasks, 1);
  return {
    severity: use.refused_now ? 'crit' : severityAt(percentOf(use.count, use.limit)),
    message: `${opening} ${use.count} of the ${use.limit} tasks that its pids limit allows${maker ? `: ${identify(facts, maker.process)} has ${maker.has}` : ''}.`,
    culprit: maker && blame(maker.process, maker.has),
    evidence: ['at the limit, no new process or thread can start'],
    followup: maker
      ? `If they are leaking, ${restart(facts, maker.process)}; otherwise ${raise}`
      : `Stop some, or ${raise}`,
  };
}
