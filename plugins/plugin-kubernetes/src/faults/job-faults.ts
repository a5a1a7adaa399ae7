import { duration } from '@aic/plugin-sdk/terminal/amounts';
import { conditionOf, type Job } from '../cluster/objects.ts';
import { controllerOf, refOf } from '../cluster/owners.ts';
import { keyOf, type JobFault, type Ref } from '../facts.ts';
import { clip } from '../wording.ts';
import type { ClusterView } from './cluster-view.ts';
import { lastLogOf } from './container-trouble.ts';
import { groupBy } from './group-by.ts';
import { failedContainerOf } from './pod-trouble.ts';

const DAY_SECS = 86_400;
const RETRIES = 3;
/** A run is overdue at this many times the longest that succeeded, and never before `OVERDUE_SECS`. */
const OVERDUE_FACTOR = 3;
const OVERDUE_SECS = 900;

/** One fault for each Job, or for each CronJob however many of its runs have it. */
export function jobFaults(view: ClusterView): JobFault[] {
  const settled = settledJobs(view);
  return runsByOwner(view).flatMap((runs) => {
    const faults = runs.filter((job) => !settled.has(keyOfJob(job))).flatMap((job) => faultOf(view, job, runs) ?? []);
    return faults.slice(0, 1);
  });
}

/** The keys of the Jobs whose pods are history: they succeeded, or they failed and a later run succeeded. */
export function settledJobs(view: ClusterView): Set<string> {
  const settled = runsByOwner(view).flatMap((runs) => {
    const success = runs.findIndex((job) => has(job, 'Complete'));
    return success < 0 ? [] : runs.slice(success).filter((job) => has(job, 'Complete') || has(job, 'Failed'));
  });
  return new Set(settled.map(keyOfJob));
}

/** The newest first. */
function runsByOwner(view: ClusterView): Job[][] {
  const ageOf = ({ status, metadata }: Job): number => view.secsSince(status.startTime ?? metadata.creationTimestamp);
  const jobs = view.objects.jobs.toSorted((a, b) => ageOf(a) - ageOf(b));
  return [...groupBy(jobs, (job) => keyOf(view.ownerOfJob(refOf('Job', job.metadata)))).values()];
}

function faultOf(view: ClusterView, job: Job, runs: readonly Job[]): JobFault | undefined {
  const { metadata, spec, status } = job;
  const owner = view.ownerOfJob(refOf('Job', metadata));
  const about = { owner, job: metadata.name, secs: view.secsSince(status.startTime ?? metadata.creationTimestamp) };
  if (has(job, 'Failed')) {
    const { lastTransitionTime, message, reason = '' } = conditionOf(job, 'Failed') ?? {};
    const secs = lastTransitionTime ? view.secsSince(lastTransitionTime) : about.secs;
    // A CronJob stays broken until a run succeeds.
    if (owner.kind === 'Job' && secs > Math.max(view.sinceSecs, DAY_SECS)) return undefined;
    return { ...about, cause: 'failed', secs, ...lastFailure(view, owner, job, clip(message ?? reason)) };
  }
  if (spec.suspend) return undefined;

  const refusal = status.active ? undefined : view.warningOf('Job', metadata, /^FailedCreate:/);
  if (refusal !== undefined) return { ...about, cause: 'cannot-create', detail: refusal };
  if ((status.failed ?? 0) >= RETRIES && !status.succeeded) {
    return {
      ...about,
      cause: 'retrying',
      ...lastFailure(view, owner, job, `${String(status.failed)} pods have failed`),
    };
  }
  const usual = runs
    .map((run) => view.secsSince(run.status.startTime) - view.secsSince(run.status.completionTime))
    .reduce((longest, secs) => (secs > longest ? secs : longest), -1);
  const allowed = usual < 0 ? (spec.activeDeadlineSeconds ?? DAY_SECS) : Math.max(OVERDUE_SECS, OVERDUE_FACTOR * usual);
  if (!status.active || about.secs <= allowed) return undefined;
  return { ...about, cause: 'overdue', detail: usual < 0 ? '' : `earlier runs took ${duration(usual)} at most` };
}

function lastFailure(view: ClusterView, owner: Ref, job: Job, summary: string): Pick<JobFault, 'detail' | 'log'> {
  const [last] = view
    .podsOf(owner)
    .filter(({ metadata }) => controllerOf(metadata)?.name === job.metadata.name)
    .flatMap((pod) => {
      const container = failedContainerOf(pod);
      const end = container?.state?.terminated;
      return container && end ? { pod, container, end } : [];
    })
    .sort((a, b) => view.secsSince(a.end.finishedAt) - view.secsSince(b.end.finishedAt));
  if (!last) return { detail: summary };
  const { pod, container, end } = last;
  const detail = `${summary}; container ${container.name} last exited with code ${end.exitCode}`;
  return { detail, log: lastLogOf(pod, container) };
}

function has(job: Job, condition: string): boolean {
  return conditionOf(job, condition)?.status === 'True';
}

function keyOfJob({ metadata }: Job): string {
  return keyOf(refOf('Job', metadata));
}
