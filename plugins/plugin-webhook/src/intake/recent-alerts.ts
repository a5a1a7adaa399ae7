import type { Alert } from '../alerts/alert.ts';

type Sighting = Pick<Alert, 'fingerprint' | 'status' | 'startsAt'>;

const MAX_REMEMBERED = 10_000;

function sightingKey({ fingerprint, status, startsAt = '' }: Sighting): string {
  return `${status} ${startsAt} ${fingerprint}`;
}

/** The alerts that were accepted lately. A repeat does not prolong the time, so a lasting fault is looked at again. */
export class RecentAlerts {
  /** Oldest first. */
  readonly #acceptedAt = new Map<string, number>();

  constructor(private readonly ttlMs: number) {}

  has(alert: Sighting, now = Date.now()): boolean {
    // The clock may have been set back.
    return Math.abs(now - (this.#acceptedAt.get(sightingKey(alert)) ?? -Infinity)) < this.ttlMs;
  }

  add(alert: Sighting, at = Date.now()): void {
    // With no start time, only the change of status shows that the next firing is a new one.
    this.forget({ fingerprint: alert.fingerprint, status: alert.status === 'firing' ? 'resolved' : 'firing' });
    this.forget(alert);
    this.#acceptedAt.set(sightingKey(alert), at);
    for (const [key, acceptedAt] of this.#acceptedAt) {
      if (this.#acceptedAt.size <= MAX_REMEMBERED && at - acceptedAt < this.ttlMs) break;
      this.#acceptedAt.delete(key);
    }
  }

  forget(alert: Sighting): void {
    this.#acceptedAt.delete(sightingKey(alert));
  }
}
