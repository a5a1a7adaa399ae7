import type { Cgroup, Facts, FindingRule } from '@aic/plugin-sdk';
import { severityAt } from '../../thresholds.ts';
import { percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';
import { groupLinks, groupName, innermost, limitFile } from '../cgroup-limits.ts';
import { processesIn } from '../culprits.ts';
import { FAILURES } from '../error-links.ts';
import { aCgroup, aProcess, MB } from '../example-facts.ts';
import { findMemoryCulprit } from './memory-culprit.ts';

const using = (megabytes: number): Partial<Cgroup> => ({
  memory: { used_bytes: megabytes * MB, shared_bytes: 0, limit_bytes: 512 * MB },
});
const process = { processes: [aProcess({ rss_bytes: 490 * MB })] };

export const cgroupMemory: FindingRule<Facts<'cgroups'>> = {
  id: 'cgroup.memory',
  needs: ['cgroups'],
  topics: ['memory', 'container'],
  explains: ['memory.pressure', 'memory.oom-kill', 'cgroup.oom-kill', 'io.saturated', 'process.stuck', ...FAILURES],
  judge: (facts, { threshold }) =>
    innermost(
      facts.cgroups.groups.filter(
        ({ memory }) => memory && percentOf(memory.used_bytes, memory.limit_bytes) >= threshold,
      ),
    ).flatMap((group) => {
      if (!group.memory) return [];
      const { used_bytes: used, shared_bytes: shared, limit_bytes } = group.memory;
      const share = percentOf(used, limit_bytes);
      const {
        because,
        culprit,
        evidence = [],
      } = findMemoryCulprit(facts, processesIn(facts, group.pids), { used, shared });
      return {
        severity: severityAt(share),
        subject: group.path,
        message: `${groupName(facts, group)} is at ${percent(share)} of its ${size(limit_bytes)} memory limit${because}.`,
        culprit,
        evidence: [`${size(used)} in use, not counting the page cache`, ...evidence],
        followup: `Make it use less before it is killed, or raise the limit in ${limitFile(group, 'memory.limit_in_bytes', 'memory.max')}`,
        links: [...groupLinks(group.path), 'errno:ENOMEM'],
      };
    }),
  examples: {
    fires: [
      {
        name: 'near its limit',
        says: '96% of its 512 MB memory limit: java (pid 412)',
        facts: { cgroups: { groups: [aCgroup(using(492))] }, process },
      },
      {
        name: 'a pod and its container',
        says: '/pod/app',
        facts: {
          cgroups: { groups: [aCgroup({ path: '/pod', ...using(492) }), aCgroup({ path: '/pod/app', ...using(492) })] },
        },
      },
    ],
    quiet: [{ name: 'half used', facts: { cgroups: { groups: [aCgroup(using(256))] } } }],
  },
};
