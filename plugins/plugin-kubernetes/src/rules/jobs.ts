import type { RuleFinding } from '@aic/plugin-sdk';
import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import type { JobFault } from '../facts.ts';
import { because, nameOf } from '../wording.ts';
import { about, clusterRule, type KubectlFor } from './cluster-rule.ts';
import { logCommand } from './pod-finding.ts';

const FAILED: JobFault = {
  owner: { kind: 'CronJob', namespace: 'shop', name: 'backup' },
  job: 'backup-2901',
  cause: 'failed',
  secs: 600,
  detail: 'Job has reached the specified backoff limit',
};
const OVERDUE: JobFault = { ...FAILED, cause: 'overdue', secs: 10_800, detail: 'earlier runs took 4 min at most' };

export const jobFailed = clusterRule({
  id: 'job-failed',
  faults: ({ jobs }) => jobs.filter(({ cause }) => cause === 'failed'),
  tell: (fault, kubectl) => jobFinding(fault, kubectl, `failed ${duration(fault.secs)} ago`),
  fires: [
    { name: 'the last run', says: 'shop/backup (run backup-2901) failed 10 min ago', faults: { jobs: [FAILED] } },
  ],
  quiet: [{ name: 'one that still runs', faults: { jobs: [OVERDUE] } }],
});

export const jobStuck = clusterRule({
  id: 'job-stuck',
  topics: ['hang'],
  faults: ({ jobs }) => jobs.filter(({ cause }) => cause !== 'failed'),
  tell(fault, kubectl) {
    if (fault.cause === 'cannot-create') return jobFinding(fault, kubectl, 'cannot create its pods');
    const finding = jobFinding(fault, kubectl, `has not finished after ${duration(fault.secs)}`);
    if (fault.cause === 'retrying') return finding;
    return { ...finding, source: 'inferred', confidence: fault.detail === '' ? 'low' : 'medium' };
  },
  fires: [{ name: 'far longer than usual', says: 'not finished after 3 h: earlier runs', faults: { jobs: [OVERDUE] } }],
  quiet: [{ name: 'one that has ended', faults: { jobs: [FAILED] } }],
});

function jobFinding({ owner, job, detail, log, log_lines }: JobFault, kubectl: KubectlFor, says: string): RuleFinding {
  return {
    severity: 'warn',
    ...about(owner, `job ${job}`),
    message: `${nameOf(owner)}${owner.kind === 'Job' ? '' : ` (run ${job})`} ${says}${because(detail)}`,
    evidence: log_lines,
    followup: log ? logCommand(log, kubectl) : `${kubectl(owner.namespace)} describe job ${shellWord(job)}`,
  };
}
