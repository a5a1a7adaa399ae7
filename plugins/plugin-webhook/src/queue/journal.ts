import { join } from 'node:path';
import type { Host } from '@aic/plugin-sdk';
import type { Alert } from '../alerts/alert.ts';
import { fieldsOf, isFields } from '../alerts/fields.ts';

/** An accepted alert that is not yet dealt with. */
export interface Job {
  id: string;
  received_at: string;
  alert: Alert;
}

/** A line for each job, and a `{done: ID}` line for each that is finished. */
export function journalFile(host: Host): string {
  return join(host.store.folders.state, 'webhook-queue.jsonl');
}

/** Oldest first, and still redacted. */
export function waitingJobs(host: Host): Job[] {
  const lines = host.store.readJsonLines(journalFile(host));
  const done = new Set(lines.map((line) => fieldsOf(line).done));
  return lines.filter(isJob).filter(({ id }) => !done.has(id));
}

export async function addJobs(host: Host, jobs: readonly Job[]): Promise<void> {
  if (jobs.length > 0) await locked(host, () => host.store.appendJsonLines(journalFile(host), jobs));
}

export function markDone(host: Host, { id }: Job): Promise<void> {
  return locked(host, () => host.store.appendJsonLines(journalFile(host), [{ done: id }], { verbatim: true }));
}

/** Leaves in the file only the jobs that are waiting, and of those only the ones wanted. */
export function compactJournal(host: Host, isWanted: (job: Job) => boolean = () => true): Promise<void> {
  return locked(host, () => {
    const lines = waitingJobs(host)
      .filter(isWanted)
      .map((job) => `${JSON.stringify(job)}\n`);
    return host.store.writeText(journalFile(host), lines.join(''), { verbatim: true });
  });
}

function locked(host: Host, work: () => Promise<void>): Promise<void> {
  return host.store.withLock(join(host.store.folders.state, 'webhook-queue.lock'), work);
}

function isJob(line: unknown): line is Job {
  const { id, received_at, alert } = fieldsOf(line);
  const { status, name, fingerprint, labels } = fieldsOf(alert);
  const hasTexts = [id, received_at, name, fingerprint].every((value) => typeof value === 'string');
  return hasTexts && isFields(labels) && (status === 'firing' || status === 'resolved');
}
