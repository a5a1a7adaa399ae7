import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { blameThing } from '../culprits.ts';
import { FAILURES } from '../error-links.ts';
import { aDisk } from '../example-facts.ts';

const SIGNS = {
  forced: 'it was mounted writable, and has since been switched',
  'against-fstab': 'it was remounted, since /etc/fstab has it writable',
  'after-writes': 'it seems to have been remounted, since it has recent writes',
  unused: 'it may have been mounted so by mistake',
};

export const diskReadOnly: FindingRule<Facts<'disk'>> = {
  id: 'disk.read-only',
  needs: ['disk'],
  topics: ['read-only', 'disk'],
  explains: ['kernel.errors', ...FAILURES],
  judge: (facts, { topics }) =>
    facts.disk.filesystems.flatMap(({ mount, source, type, read_only: sign }) => {
      if (!sign || sign === 'by-design' || (sign === 'unused' && !topics.includes('read-only'))) return [];
      const device = source.replace('/dev/', '');
      const error = facts.kernel_log?.errors.find(({ kind, subject }) => kind === 'storage' && subject === device);
      const sure = error !== undefined || sign === 'forced' || sign === 'against-fstab';
      const remount = `mount -o remount,rw ${shellWord(mount)}`;
      return {
        severity: sure ? 'crit' : 'warn',
        confidence: sure ? 'high' : sign === 'unused' ? 'low' : 'medium',
        source: sure ? 'measured' : 'inferred',
        subject: mount,
        message: `${mount} is read-only, so every write to it fails: ${error ? `the kernel met errors on ${source}` : SIGNS[sign]}.`,
        culprit: blameThing(mount, `${type} on ${source}`),
        followup:
          error || sign === 'forced'
            ? `Check ${source} before writing to it again: read dmesg, then unmount it and run fsck.`
            : `If that was not meant, and dmesg shows no disk error: ${remount}`,
        links: ['errno:EROFS', `device:${device}`],
      };
    }),
  examples: {
    fires: [
      {
        name: 'after a disk error',
        says: 'the kernel met errors on /dev/sda2',
        facts: {
          disk: aDisk(40, { read_only: 'forced' }),
          kernel_log: {
            oom_kills: [],
            errors: [{ kind: 'storage', subject: 'sda2', text: 'EXT4-fs error', count: 1, secs_ago: 9 }],
          },
        },
      },
      {
        name: 'remounted by hand',
        says: 'seems to have been remounted',
        facts: { disk: aDisk(40, { read_only: 'after-writes' }) },
      },
      {
        name: 'unused, when asked',
        symptom: 'Read-only file system',
        says: '/var is read-only',
        facts: { disk: aDisk(0, { read_only: 'unused' }) },
      },
    ],
    quiet: [
      { name: 'meant to be', symptom: 'read-only', facts: { disk: aDisk(40, { read_only: 'by-design' }) } },
      { name: 'unused', facts: { disk: aDisk(0, { read_only: 'unused' }) } },
    ],
  },
};
