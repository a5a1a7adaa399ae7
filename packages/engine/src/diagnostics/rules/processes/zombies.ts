import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { groupsOf } from '../../tally.ts';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { blame, identify, infoOf, restart } from '../culprits.ts';
import { aProcess, manyProcesses } from '../example-facts.ts';

const withZombies = (length: number): Facts<'process'> => ({
  process: { processes: [aProcess(), ...manyProcesses(length, { name: 'sh', state: 'Z', ppid: 412 })] },
});

export const zombies: FindingRule<Facts<'process'>> = {
  id: 'process.zombies',
  needs: ['process'],
  topics: ['zombie', 'process', 'pids'],
  threshold: 10,
  explains: ['cgroup.pids', 'process.pids'],
  judge: (facts, { threshold, topics }) =>
    groupsOf(
      // A process whose first thread has ended reads as a zombie while the others run.
      facts.process.processes.filter(({ state, threads }) => state === 'Z' && threads <= 1),
      ({ ppid }) => ppid,
    ).flatMap((children) => {
      const parent = infoOf(facts, children[0].ppid);
      if (!parent || children.length < (topics.includes('zombie') ? Math.min(3, threshold) : threshold)) return [];
      const left = count(children.length, 'zombie process', 'zombie processes');
      return {
        severity: 'warn',
        subject: parent.name,
        message: `${identify(facts, parent)} has ${left}: it does not collect its children when they end.`,
        culprit: blame(parent, `parent of ${left}`),
        evidence: [
          `such as ${children
            .slice(0, 3)
            .map(({ name, pid }) => `${name} (pid ${pid})`)
            .join(', ')}`,
        ],
        followup:
          parent.pid === 1
            ? 'Give the container an init that collects orphans, such as docker run --init.'
            : `A zombie cannot be killed. To clear them, ${restart(facts, parent)}.`,
      };
    }),
  examples: {
    fires: [
      { name: 'a parent that never waits', says: 'java (pid 412) has 40 zombie processes', facts: withZombies(40) },
    ],
    quiet: [{ name: 'a few', facts: withZombies(4) }],
  },
};
