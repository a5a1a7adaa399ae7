import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { blame, blameThing, identify, restart } from '../culprits.ts';
import { aDisk } from '../example-facts.ts';

const nfs = { mount: '/mnt/share', source: 'files:/export', type: 'nfs4' };

export const deadMount: FindingRule<Facts<'disk'>> = {
  id: 'mount.hung',
  needs: ['disk'],
  topics: ['hang', 'disk', 'io'],
  explains: ['process.stuck', 'kernel.errors', 'io.saturated'],
  judge: (facts) =>
    facts.disk.dead_mounts.map(({ mount, source, type, error, server }) => {
      const silent = server ? identify(facts, server) : source;
      const detach = `detach it: umount -l ${shellWord(mount)}`;
      return {
        severity: 'crit',
        subject: mount,
        message:
          error === null
            ? `${mount} is hung: ${silent} does not answer, and whatever touches the mount blocks.`
            : `${mount} is broken: it has lost ${source} (${error}).`,
        culprit: server ? blame(server, `serves ${mount}`) : blameThing(mount, `${type} from ${source}`),
        evidence: [`${type} mount of ${source}`],
        followup: server ? `To release it, ${restart(facts, server)}, or ${detach}` : `Check its server, or ${detach}`,
        links: ['blocked-on-mount', 'hung-task'],
      };
    }),
  examples: {
    fires: [
      {
        name: 'a silent server',
        says: '/mnt/share is hung',
        facts: { disk: { filesystems: [], dead_mounts: [{ ...nfs, error: null }] } },
      },
      {
        name: 'a stale handle',
        says: 'it has lost files:/export',
        facts: { disk: { filesystems: [], dead_mounts: [{ ...nfs, error: 'stale file handle' }] } },
      },
    ],
    quiet: [{ name: 'a mount that answers', facts: { disk: aDisk(10, nfs) } }],
  },
};
