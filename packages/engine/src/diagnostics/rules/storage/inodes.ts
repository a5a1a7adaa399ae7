import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { inodePercent } from '../../probes/storage/fullness.ts';
import { severityAt } from '../../thresholds.ts';
import { percent, size } from '@aic/plugin-sdk/terminal/amounts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { blameThing } from '../culprits.ts';
import { FAILURES } from '../error-links.ts';
import { aDisk, aSurvey } from '../example-facts.ts';
import { surveyOf } from './space-culprit.ts';

/** These make inodes out of free space, so on a full disk they report few left. */
const MADE_ON_DEMAND = ['xfs', 'zfs'];

export const diskInodes: FindingRule<Facts<'disk'>> = {
  id: 'disk.inodes',
  needs: ['disk'],
  topics: ['inodes', 'disk', 'space'],
  explains: FAILURES,
  judge: (facts, { threshold }) =>
    facts.disk.filesystems.flatMap((filesystem) => {
      const { mount, type, inodes, read_only, available_bytes, used_bytes } = filesystem;
      const used = inodePercent(filesystem);
      if (!inodes || read_only || used < threshold) return [];
      if (MADE_ON_DEMAND.includes(type) && available_bytes < used_bytes / 100) return [];
      const { crowded, complete } = surveyOf(facts, filesystem) ?? {};
      const holds = crowded && `${complete ? '' : 'at least '}${crowded.files} files`;
      const state = inodes.used >= inodes.total ? 'is out of inodes' : `has used ${percent(used)} of its inodes`;
      return {
        severity: severityAt(used),
        subject: mount,
        message: `${mount} ${state}${crowded ? `: ${crowded.path} holds ${holds ?? ''}` : ''}.`,
        culprit: crowded && blameThing(crowded.path, holds ?? ''),
        evidence: [`${inodes.used} of ${inodes.total} inodes used, with ${size(available_bytes)} of space free`],
        followup: `Remove the small files that have piled up: du --inodes -x -d 2 ${shellWord(crowded?.path ?? mount)} | sort -n | tail`,
        links: ['errno:ENOSPC'],
      };
    }),
  examples: {
    fires: [
      {
        name: 'sessions pile up',
        says: '/var is out of inodes: /var/lib/php/sessions holds 900 files',
        facts: {
          disk: aDisk(10, { inodes: { used: 1000, total: 1000 } }),
          files: aSurvey([], { crowded: { path: '/var/lib/php/sessions', files: 900, bytes: 0 } }),
        },
      },
    ],
    quiet: [
      { name: 'an image', facts: { disk: aDisk(100, { inodes: { used: 9, total: 9 }, read_only: 'by-design' }) } },
      { name: 'a full XFS', facts: { disk: aDisk(100, { type: 'xfs', inodes: { used: 99, total: 100 } }) } },
    ],
  },
};
