import type { Job } from './journal.ts';

/**
 * Runs jobs in order of arrival, so many at once. Those of one alert never overlap, so that a recovery finds the incident
 * that its firing opened. Recoveries have a lane of their own, and do not wait behind other alerts' diagnoses.
 */
export class Scheduler {
  #waiting: Job[] = [];
  readonly #running = new Map<Job, Promise<void>>();
  #isStopped = false;

  /** `work` must not reject. */
  constructor(
    private readonly maxDiagnoses: number,
    private readonly work: (job: Job) => Promise<void>,
  ) {}

  /** Those that wait, and those under way. */
  get size(): number {
    return this.#waiting.length + this.#running.size;
  }

  add(jobs: readonly Job[]): void {
    if (jobs.length === 0) return;
    this.#waiting.push(...jobs);
    this.#startWhatCan();
  }

  /** Starts no more, and waits for those under way. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#running.values());
  }

  #startWhatCan(): void {
    if (this.#isStopped) return;
    const room = { firing: this.maxDiagnoses, resolved: 1 };
    const busy = new Set<string>();
    for (const { alert } of this.#running.keys()) {
      room[alert.status]--;
      busy.add(alert.fingerprint);
    }
    for (const job of this.#waiting) {
      const { status, fingerprint } = job.alert;
      if (room[status] > 0 && !busy.has(fingerprint)) {
        room[status]--;
        this.#running.set(job, this.#run(job));
      }
      busy.add(fingerprint);
    }
    this.#waiting = this.#waiting.filter((job) => !this.#running.has(job));
  }

  async #run(job: Job): Promise<void> {
    // Lets requests be answered between jobs that never wait for anything.
    await new Promise(setImmediate);
    await this.work(job);
    this.#running.delete(job);
    this.#startWhatCan();
  }
}
