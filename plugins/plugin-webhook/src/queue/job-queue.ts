import type { Host, ServiceContext } from '@aic/plugin-sdk';
import { endFault } from '../diagnosis/incident.ts';
import { jobEvent, type Outcome } from '../events/event.ts';
import { appendEvents } from '../events/write-log.ts';
import { compactJournal, markDone, type Job } from './journal.ts';
import { Scheduler } from './scheduler.ts';

const COMPACT_EVERY = 200;

export interface QueueOptions extends ServiceContext {
  maxDiagnoses: number;
  diagnose: (job: Job) => Promise<Outcome>;
  onFinished: (job: Job, outcome: Outcome) => void;
}

/** Works through jobs that are in the journal. One stays there until its outcome is logged, so a crash only repeats it. */
export class JobQueue {
  readonly #scheduler: Scheduler;
  #finished = 0;

  constructor(
    private readonly host: Host,
    private readonly options: QueueOptions,
  ) {
    this.#scheduler = new Scheduler(options.maxDiagnoses, (job) => this.#work(job));
  }

  add(jobs: readonly Job[]): void {
    this.#scheduler.add(jobs);
  }

  stop(): Promise<void> {
    return this.#scheduler.stop();
  }

  async #work(job: Job): Promise<void> {
    const { signal, log, onFinished } = this.options;
    const outcome = await this.#outcomeOf(job).catch((error: unknown): Outcome => ({
      action: 'failed',
      reason: (error as Error).message,
    }));
    if (outcome.action === 'failed' && signal.aborted) return;
    onFinished(job, outcome);
    if (outcome.action === 'failed') log('warn', 'alert failed', { alert: job.alert.name, reason: outcome.reason });
    try {
      await appendEvents(this.host, [{ ...jobEvent(outcome.action, job), ...outcome }]);
      await markDone(this.host, job);
      if (++this.#finished % COMPACT_EVERY === 0 || this.#scheduler.size === 1) await compactJournal(this.host);
    } catch (error) {
      log('error', 'outcome not stored', { alert: job.alert.name, outcome, reason: (error as Error).message });
    }
  }

  async #outcomeOf(job: Job): Promise<Outcome> {
    if (job.alert.status === 'resolved') return { action: 'resolved', incident: await endFault(this.host, job.alert) };
    // A line that cannot be written is no reason not to look.
    await appendEvents(this.host, [jobEvent('diagnosing', job)]).catch(() => undefined);
    return this.options.diagnose(job);
  }
}
