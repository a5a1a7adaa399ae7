import { randomUUID } from 'node:crypto';
import type { Alert } from '../alerts/alert.ts';
import { briefEvent, jobEvent, type WebhookEvent } from '../events/event.ts';
import type { Job } from '../queue/journal.ts';
import type { Settings } from '../settings.ts';
import { RecentAlerts } from './recent-alerts.ts';
import { TokenBucket } from './token-bucket.ts';

/** Of firing alerts, and of resolved ones again. */
export const MAX_WAITING = 1000;

export interface Decision {
  outcome: 'received' | 'resolved' | 'deduped' | 'rate_limited';
  alert: Alert;
  /** What is to be logged now. */
  event?: WebhookEvent;
  /** What is left to do. */
  job?: Job;
}

/** Decides which alerts get work done for them: dedup, then the queue's bound, then the rate limit. */
export class Admission {
  readonly #recent: RecentAlerts;
  readonly #bucket: TokenBucket;
  readonly #waiting = { firing: new Set<string>(), resolved: new Set<string>() };

  constructor(private readonly settings: Settings) {
    this.#recent = new RecentAlerts(settings.dedup_ttl_secs * 1000);
    this.#bucket = new TokenBucket(settings.rate_limit_per_min);
  }

  /** Picks up where the last aicd left off, so that a sender's retry is still a duplicate. */
  restore(events: readonly WebhookEvent[], jobs: readonly Job[]): void {
    for (const { action, fingerprint, starts_at: startsAt, ts } of events) {
      if (!fingerprint) continue;
      if (action === 'received') this.#recent.add({ fingerprint, status: 'firing', startsAt }, Date.parse(ts));
      if (action === 'resolved') this.#recent.add({ fingerprint, status: 'resolved', startsAt }, Date.parse(ts));
      if (action === 'failed') this.#recent.forget({ fingerprint, status: 'firing', startsAt });
    }
    for (const job of jobs) {
      this.#waiting[job.alert.status].add(job.id);
      this.#recent.add(job.alert);
    }
  }

  decide(alert: Alert): Decision {
    if (this.#recent.has(alert)) return { outcome: 'deduped', alert, event: briefEvent('deduped', alert) };
    const job = { id: randomUUID(), received_at: new Date().toISOString(), alert };
    const waiting = this.#waiting[alert.status];
    const decision = alert.status === 'firing' ? this.#onFiring(job, waiting) : this.#onResolved(job, waiting);
    if (decision.outcome !== 'rate_limited') this.#recent.add(alert);
    if (decision.job) waiting.add(job.id);
    return decision;
  }

  /** For a decision that could not be stored: the sender's retry must count as new. */
  undo({ outcome, alert, job }: Decision): void {
    if (outcome === 'received') this.#bucket.giveBack();
    if (outcome === 'received' || outcome === 'resolved') this.#recent.forget(alert);
    if (job) this.#waiting[alert.status].delete(job.id);
  }

  finish({ id, alert }: Job, { failed }: { failed: boolean }): void {
    this.#waiting[alert.status].delete(id);
    if (failed) this.#recent.forget(alert);
  }

  #onFiring(job: Job, waiting: ReadonlySet<string>): Decision {
    const { alert } = job;
    const isFull = waiting.size >= MAX_WAITING;
    if (isFull || !this.#bucket.take()) {
      const reason = isFull ? `${MAX_WAITING} alerts are waiting already.` : undefined;
      return { outcome: 'rate_limited', alert, event: { ...briefEvent('rate_limited', alert), reason } };
    }
    return {
      outcome: 'received',
      alert,
      event: jobEvent('received', job),
      ...(this.settings.auto_diagnose && { job }),
    };
  }

  /** A recovery costs little and is sent only once, so it is never rate limited. */
  #onResolved(job: Job, waiting: ReadonlySet<string>): Decision {
    const { alert } = job;
    if (this.settings.open_incident && waiting.size < MAX_WAITING) return { outcome: 'resolved', alert, job };
    return { outcome: 'resolved', alert, event: jobEvent('resolved', job) };
  }
}
