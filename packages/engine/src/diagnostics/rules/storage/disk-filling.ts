import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { isFillingFast, secsUntilFull, usedPercent } from '../../probes/storage/fullness.ts';
import { duration, percent } from '@aic/plugin-sdk/terminal/amounts';
import { aDisk, aSurvey, GB, MB } from '../example-facts.ts';
import { findSpaceCulprit, spaceEvidence, surveyOf } from './space-culprit.ts';

const filling = { growth_bytes_per_sec: 100 * MB };

export const diskFilling: FindingRule<Facts<'disk' | 'files'>> = {
  id: 'disk.filling',
  needs: ['disk', 'files'],
  topics: ['disk', 'space'],
  judge: (facts) =>
    facts.disk.filesystems.filter(isFillingFast).flatMap((filesystem) => {
      // The files are sampled after the disks, so a file that keeps the pace shows that this was no single burst.
      const growth = surveyOf(facts, filesystem)?.recent[0]?.growth_bytes_per_sec ?? 0;
      if (growth * 3 < (filesystem.growth_bytes_per_sec ?? 0)) return [];
      const { because = 'it is being written to', culprit, followup } = findSpaceCulprit(facts, filesystem);
      const { mount } = filesystem;
      return {
        severity: 'warn',
        confidence: 'medium',
        source: 'inferred',
        subject: mount,
        message: `${mount} is ${percent(usedPercent(filesystem))} full and has ${duration(secsUntilFull(filesystem))} left at this rate: ${because}.`,
        culprit,
        evidence: spaceEvidence(facts, filesystem),
        followup,
      };
    }),
  examples: {
    fires: [
      {
        name: 'a log keeps growing',
        says: 'has 3 min left at this rate: /var/log/debug.log',
        facts: { disk: aDisk(80, filling), files: aSurvey([{ path: '/var/log/debug.log', bytes: GB, ...filling }]) },
      },
    ],
    quiet: [
      {
        name: 'a burst that ended',
        facts: { disk: aDisk(80, filling), files: aSurvey([{ path: '/var/a', bytes: GB }]) },
      },
      {
        name: 'a download onto a roomy disk',
        facts: { disk: aDisk(40, filling), files: aSurvey([{ path: '/var/a.iso', bytes: GB, ...filling }]) },
      },
    ],
  },
};
