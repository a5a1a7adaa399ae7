import type { DeletedFileFacts, Facts, FindingRule } from '@aic/plugin-sdk';
import { percentOf } from '@aic/plugin-sdk/terminal/amounts';
import { aDisk, GB, MB } from '../example-facts.ts';
import { blameDeleted, spaceEvidence } from './space-culprit.ts';

/** On a disk, this much is worth telling whatever its share; a user who asks about space is told of less. */
const ALWAYS_BYTES = 5 * GB;
const ASKED_BYTES = 64 * MB;

const held = (bytes: number): DeletedFileFacts => ({
  files: [{ path: '/var/log/app.log', bytes, mount: '/var', holders: [{ pid: 412, name: 'java', descriptor: 7 }] }],
});

export const deletedOpen: FindingRule<Facts<'deleted_files' | 'disk'>> = {
  id: 'disk.deleted-open',
  needs: ['deleted_files', 'disk'],
  topics: ['disk', 'space'],
  threshold: 20,
  judge: (facts, { threshold, topics }) =>
    facts.disk.filesystems.flatMap((filesystem) => {
      const { mount, type, used_bytes, available_bytes } = filesystem;
      const { bytes = 0, because, culprit, followup } = blameDeleted(facts, filesystem) ?? {};
      // Deleting a tmpfs file at once is how programs make shared memory.
      const enough = type === 'tmpfs' ? Infinity : topics.includes('disk') ? ASKED_BYTES : ALWAYS_BYTES;
      if (!because || (percentOf(bytes, used_bytes + available_bytes) < threshold && bytes < enough)) return [];
      return {
        severity: 'warn',
        subject: mount,
        message: `${mount} has space that no listing shows: ${because}.`,
        culprit,
        evidence: spaceEvidence(facts, filesystem),
        followup,
      };
    }),
  examples: {
    fires: [
      {
        name: 'a large log',
        says: 'still held by java (pid 412)',
        facts: { disk: aDisk(50), deleted_files: held(30 * GB) },
      },
      {
        name: 'a smaller one, when asked',
        symptom: 'df and du disagree',
        says: '1 GB',
        facts: { disk: aDisk(50), deleted_files: held(GB) },
      },
    ],
    quiet: [
      { name: 'a temporary file', facts: { disk: aDisk(50), deleted_files: held(100 * MB) } },
      { name: 'shared memory', facts: { disk: aDisk(50, { type: 'tmpfs' }), deleted_files: held(8 * GB) } },
    ],
  },
};
