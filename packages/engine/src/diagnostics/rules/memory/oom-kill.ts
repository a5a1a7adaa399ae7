import type { Cgroup, Facts, FindingRule, OomKill, RuleFinding } from '@aic/plugin-sdk';
import { isWithin } from '../../../policy/real-path.ts';
import { groupsOf, top } from '../../tally.ts';
import { count, duration, size } from '@aic/plugin-sdk/terminal/amounts';
import { named } from '../../wording/names.ts';
import { groupLinks, groupName, innermost } from '../cgroup-limits.ts';
import { blame, blameThing } from '../culprits.ts';
import { FAILURES } from '../error-links.ts';
import { aCgroup, aHost, GB } from '../example-facts.ts';

const killed = (...changes: Partial<OomKill>[]): Facts<'kernel_log'> => ({
  kernel_log: {
    errors: [],
    oom_kills: changes.map((change) => ({ pid: 412, name: 'java', secs_ago: 300, rss_bytes: 2 * GB, ...change })),
  },
});
const counted = (within_secs: number): Facts<'cgroups'> => ({
  cgroups: { groups: [aCgroup({ oom_kills: { count: 2, within_secs } })] },
});

export const oomKill: FindingRule<Facts<'kernel_log'>> = {
  id: 'memory.oom-kill',
  needs: ['kernel_log'],
  topics: ['oom', 'memory', 'service'],
  explains: FAILURES,
  judge: (facts) =>
    groupsOf(
      facts.kernel_log.oom_kills
        .map((kill) => ({ ...kill, cgroup: kill.cgroup && pathFromHere(facts, kill.cgroup) }))
        .filter((kill) => concernsThisHost(facts, kill))
        .reverse(),
      ({ cgroup }) => cgroup,
    ).map((kills) => describeKills(facts, kills)),
  examples: {
    fires: [
      {
        name: 'the host ran out',
        says: 'killed java (pid 412) 5 min ago, at 2 GB: the host was out of memory',
        facts: killed({}),
      },
      {
        name: 'a service, again and again',
        says: 'api.service reached its memory limit',
        facts: killed({ cgroup: '/system.slice/api.service' }, { cgroup: '/system.slice/api.service', pid: 500 }),
      },
      {
        name: 'seen from inside a container',
        says: 'the cgroup /app reached its memory limit',
        facts: {
          ...killed({ cgroup: '/lxc/web/app' }),
          ...counted(600),
          host: aHost({ container: { age_secs: 900 } }),
        },
      },
    ],
    quiet: [
      { name: 'none', facts: killed() },
      {
        name: 'before this container was made',
        facts: { ...killed({ cgroup: '/other' }), host: aHost({ container: { age_secs: 60 } }) },
      },
    ],
  },
};

/** For whoever may not read the kernel log, as in most containers. */
export const cgroupOomKill: FindingRule<Facts<'cgroups'>> = {
  id: 'cgroup.oom-kill',
  needs: ['cgroups'],
  topics: ['oom', 'memory', 'container'],
  explains: FAILURES,
  judge: (facts, { sinceSecs }) =>
    innermost(facts.kernel_log ? [] : facts.cgroups.groups.filter(({ oom_kills }) => oom_kills)).flatMap((group) => {
      const { path, oom_kills: kills } = group;
      if (!kills || kills.within_secs > sinceSecs) return [];
      return {
        severity: 'crit',
        subject: path,
        message: `${groupName(facts, group)} ran out of memory${limitOf(group)}: the OOM killer ended ${count(kills.count, 'process', 'processes')} there in the last ${duration(kills.within_secs)}.`,
        culprit: blameThing(path, count(kills.count, 'OOM kill')),
        followup:
          'Raise the limit or use less. The kernel log names the victim; as root: dmesg | grep -i "killed process"',
        links: [...groupLinks(path), 'errno:ENOMEM'],
      };
    }),
  examples: {
    fires: [{ name: 'in a young group', says: 'the OOM killer ended 2 processes', facts: counted(600) }],
    quiet: [
      { name: 'at any time in a month', facts: counted(2_600_000) },
      { name: 'the kernel log tells it better', facts: { ...counted(600), ...killed({}) } },
    ],
  },
};

/** The kernel log names a group from the machine's root, of which a container sees only the end. */
function pathFromHere({ cgroups, host }: Facts, path: string): string {
  const hit = cgroups?.groups.filter(({ oom_kills }) => oom_kills) ?? [];
  const [group] = top(
    hit.filter((each) => path.endsWith(each.path)),
    (each) => each.path.length,
  );
  return host?.container && group ? group.path : path;
}

/** The kernel log is the whole machine's. A container has no part in what happened before it, in a group it cannot see. */
function concernsThisHost(facts: Facts, { secs_ago, cgroup }: OomKill): boolean {
  const born = facts.host?.container?.age_secs ?? Infinity;
  const inView = ({ path, oom_kills }: Cgroup): boolean =>
    cgroup !== undefined && isWithin(path, cgroup) && oom_kills !== undefined && secs_ago <= oom_kills.within_secs + 1;
  return secs_ago < born || (facts.cgroups?.groups.some(inView) ?? false);
}

function describeKills(facts: Facts, kills: [OomKill, ...OomKill[]]): RuleFinding {
  const [last, ...earlier] = kills;
  const { cgroup: path, secs_ago, rss_bytes } = last;
  const group = facts.cgroups?.groups.find((each) => each.path === path && each.memory);
  const why =
    path === undefined
      ? 'the host was out of memory'
      : `${groupName(facts, { path }).replace(/^(?:The|This|Container) /, (word) => word.toLowerCase())} reached its memory limit${limitOf(group)}`;
  return {
    severity: 'crit',
    subject: path ?? 'memory',
    message: `The OOM killer killed ${named(last)} ${duration(secs_ago)} ago, at ${size(rss_bytes)}: ${why}.`,
    culprit: blame(last, `killed at ${size(rss_bytes)}`),
    evidence:
      earlier.length > 0
        ? [`${count(earlier.length, 'earlier kill')}: ${earlier.slice(0, 4).map(named).join(', ')}`]
        : [],
    followup: `Check that ${last.name} is running again, then ${path ? 'raise that limit' : 'add memory'} or find why it grows.`,
    links: [...(path === undefined ? ['host-memory'] : groupLinks(path)), 'errno:ENOMEM'],
  };
}

function limitOf(group: Cgroup | undefined): string {
  return group?.memory ? ` (${size(group.memory.limit_bytes)})` : '';
}
