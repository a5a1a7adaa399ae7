import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { groupsOf, top } from '../../tally.ts';
import { blame, identify } from '../culprits.ts';
import { aProcess, manyProcesses } from '../example-facts.ts';

const MANY = 10;
/** What a kernel function's name says of the wait: a link to other findings, and words for the user. */
const WAITS: [sign: RegExp, link: string, meaning: string][] = [
  [/fuse|request_wait|rpc_|nfs|cifs|smb|ceph|p9_/, 'blocked-on-mount', 'a network or FUSE mount'],
  [/refrigerator|freez/, 'frozen', 'its frozen cgroup to be thawed'],
  [/percpu_rwsem|sb_start/, 'frozen', 'a frozen file system (fsfreeze) or another lock'],
  [/vfork|kernel_clone|do_fork/, 'vfork', 'a child that it started with vfork'],
  [/io_schedule|folio_wait|wait_on_page|jbd2|blk_|rq_qos|balance_dirty|bio_wait|dio/, 'blocked-on-io', 'the disk'],
];

export const stuckProcesses: FindingRule<Facts<'process'>> = {
  id: 'process.stuck',
  needs: ['process'],
  topics: ['hang', 'process', 'io', 'slow'],
  explains: ['kernel.errors', 'tcp.listen-overflow'],
  judge(facts) {
    const stuck = top(
      facts.process.processes.filter((process) => process.stuck),
      ({ age_secs }) => age_secs,
    );
    const waitOf = (name = ''): (typeof WAITS)[number] | undefined => WAITS.find(([sign]) => sign.test(name));
    return groupsOf(stuck, (process) => waitOf(process.stuck?.waits_in)).map(([first, ...others]) => {
      const { waits_in, secs = 0 } = first.stuck ?? {};
      const [, link, meaning] = waitOf(waits_in) ?? [];
      const who = `${identify(facts, first)}${others.length > 0 ? ` and ${others.length} more are` : ' is'}`;
      return {
        severity: others.length + 1 >= MANY ? 'crit' : 'warn',
        confidence: 'medium',
        subject: first.name,
        message: `${who} stuck in uninterruptible sleep (D state)${meaning ? `, waiting for ${meaning}` : ''}.`,
        culprit: blame(first, 'in D state'),
        evidence: [
          `it did not run once in ${secs.toFixed(1)} s${waits_in ? `, and waits in ${waits_in}` : ''}`,
          ...(others.length > 0
            ? [
                `also ${others
                  .slice(0, 5)
                  .map((other) => identify(facts, other))
                  .join(', ')}`,
              ]
            : []),
        ],
        followup: `Signals may not reach it until the wait ends. See what it waits for, as root: cat /proc/${first.pid}/stack`,
        // A wait that cannot be told apart is put down to a hung mount, if there is one.
        links: ['blocked-task', link ?? 'blocked-on-mount', ...others.map(({ pid }) => `pid:${pid}`)],
      };
    });
  },
  examples: {
    fires: [
      {
        name: 'several on one server',
        says: 'ls (pid 500) and 2 more are stuck in uninterruptible sleep (D state), waiting for a network or FUSE mount',
        facts: {
          process: {
            processes: manyProcesses(3, {
              name: 'ls',
              state: 'D',
              stuck: { secs: 1, waits_in: 'rpc_wait_bit_killable' },
            }),
          },
        },
      },
    ],
    quiet: [{ name: 'a writer between requests', facts: { process: { processes: [aProcess({ state: 'D' })] } } }],
  },
};
