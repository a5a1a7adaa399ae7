import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { secsUntilFull, usedPercent } from '../../probes/storage/fullness.ts';
import { severityAt } from '../../thresholds.ts';
import { duration, percent } from '@aic/plugin-sdk/terminal/amounts';
import { FAILURES } from '../error-links.ts';
import { aDisk, aSurvey, GB } from '../example-facts.ts';
import { findSpaceCulprit, spaceEvidence } from './space-culprit.ts';

const java = { pid: 412, name: 'java' };

export const diskFull: FindingRule<Facts<'disk'>> = {
  id: 'disk.full',
  needs: ['disk'],
  topics: ['disk', 'space'],
  explains: ['disk.filling', 'disk.deleted-open', ...FAILURES],
  judge: (facts, { threshold }) =>
    facts.disk.filesystems
      .filter((filesystem) => !filesystem.read_only && usedPercent(filesystem) >= threshold)
      .map((filesystem) => {
        const used = usedPercent(filesystem);
        const { because, culprit, followup } = findSpaceCulprit(facts, filesystem);
        const left = secsUntilFull(filesystem);
        return {
          severity: severityAt(used),
          subject: filesystem.mount,
          message: `${filesystem.mount} is ${used >= 99.5 ? '' : `${percent(used)} `}full${because ? `: ${because}` : ''}.`,
          culprit,
          evidence: [
            ...spaceEvidence(facts, filesystem),
            ...(left < 3600 ? [`at this rate it has ${duration(left)} left`] : []),
          ],
          followup,
          links: ['errno:ENOSPC'],
        };
      }),
  examples: {
    fires: [
      {
        name: 'a deleted log is still open',
        says: '/var is 97% full: 38 GB is a deleted file, /var/log/app.log, still held by java (pid 412).',
        facts: {
          disk: aDisk(97),
          files: aSurvey([{ path: '/var/lib/db', bytes: 20 * GB }]),
          deleted_files: {
            files: [{ path: '/var/log/app.log', bytes: 38 * GB, mount: '/var', holders: [{ ...java, descriptor: 7 }] }],
          },
        },
      },
      {
        name: 'a growing file beside a larger one that is still',
        says: '/var/log/debug.log is 20 GB and growing by 1 GB/s, written by java (pid 412)',
        facts: {
          disk: aDisk(92),
          files: aSurvey([
            { path: '/var/lib/db', bytes: 60 * GB },
            { path: '/var/log/debug.log', bytes: 20 * GB, growth_bytes_per_sec: GB, writer: java },
          ]),
        },
      },
      {
        name: 'many files in one folder',
        says: '/var/backups holds 80 GB in 400 files',
        facts: {
          disk: aDisk(100),
          files: aSurvey([{ path: '/var/backups/1', bytes: GB }], {
            heaviest: { path: '/var/backups', files: 400, bytes: 80 * GB },
          }),
        },
      },
      {
        name: "another user's process holds a deleted file",
        says: 'a deleted one is probably still open',
        facts: { disk: aDisk(100), files: aSurvey([]) },
      },
      { name: 'only the numbers are known', says: '/var is full.', facts: { disk: aDisk(100) } },
    ],
    quiet: [
      { name: 'room to spare', facts: { disk: aDisk(89) } },
      { name: 'an image', facts: { disk: aDisk(100, { type: 'squashfs', read_only: 'by-design' }) } },
    ],
  },
};
