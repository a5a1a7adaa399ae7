import type { Host, ServiceContext } from '@aic/plugin-sdk';
import type { Alert, Source } from '../alerts/alert.ts';
import { levelOf } from '../alerts/severity.ts';
import { requestEvent } from '../events/event.ts';
import { appendEvents } from '../events/write-log.ts';
import { addJobs, type Job } from '../queue/journal.ts';
import { Refusal } from '../refusal.ts';
import type { Admission, Decision } from './admission.ts';
import { Batcher } from './batcher.ts';
import { TokenBucket } from './token-bucket.ts';

/** Anyone who can reach the port can be refused, and must not be able to keep the disk busy. */
const REFUSALS_LOGGED_PER_MINUTE = 60;

type Counts = Record<Decision['outcome'], number>;

interface Delivery {
  source: Source;
  alerts: readonly Alert[];
  counts: Counts;
}

/** Puts what arrives on disk, and only then hands it to the queue. */
export class Intake {
  readonly #batcher = new Batcher<Delivery>((deliveries) => this.#store(deliveries));
  readonly #refusals = new TokenBucket(REFUSALS_LOGGED_PER_MINUTE);

  constructor(
    private readonly host: Host,
    private readonly admission: Admission,
    private readonly enqueue: (jobs: readonly Job[]) => void,
    private readonly log: ServiceContext['log'],
  ) {}

  /** Returns once the alerts are on disk. */
  async accept(source: Source, alerts: readonly Alert[]): Promise<Counts> {
    const counts = { received: 0, resolved: 0, deduped: 0, rate_limited: 0 };
    await this.#batcher.add({ source, alerts, counts });
    return counts;
  }

  /** Logs why a request was not taken, and returns what its sender may be told. */
  async noteRefusal(source: Source, error: unknown): Promise<Refusal> {
    const refusal =
      error instanceof Refusal ? error : new Refusal(503, 'The alert could not be stored. Send it again.');
    if (!this.#refusals.take()) return refusal;
    const reason = error === refusal ? refusal.message : `An alert could not be stored: ${(error as Error).message}`;
    this.log(error === refusal ? 'warn' : 'error', 'request refused', { source, reason });
    const action = [401, 403].includes(refusal.status) ? 'unauthorized' : 'failed';
    // The disk may be the very reason, and aicd's log has the line.
    await appendEvents(this.host, [{ ...requestEvent(action, source), reason }]).catch(() => undefined);
    return refusal;
  }

  async #store(deliveries: readonly Delivery[]): Promise<void> {
    const decisions = deliveries.flatMap(({ alerts, counts }) =>
      worstFirst(alerts).map((alert) => {
        const decision = this.admission.decide(alert);
        counts[decision.outcome]++;
        return decision;
      }),
    );
    const jobs = decisions.flatMap(({ job }) => job ?? []);
    const empty = deliveries.filter(({ alerts }) => alerts.length === 0);
    try {
      await addJobs(this.host, jobs);
      await appendEvents(this.host, [
        ...decisions.flatMap(({ event }) => event ?? []),
        ...empty.map(({ source }) => requestEvent('no_firing_alerts', source)),
      ]);
    } catch (error) {
      for (const decision of decisions) this.admission.undo(decision);
      throw error;
    }
    this.enqueue(jobs);
  }
}

/** So that the rate limit falls on the least urgent alerts of a group. */
function worstFirst(alerts: readonly Alert[]): Alert[] {
  const ranked = alerts.map((alert) => ({ alert, level: levelOf(alert.severity) ?? 'sev3' }));
  return ranked.sort((a, b) => Number(a.level > b.level) - Number(a.level < b.level)).map(({ alert }) => alert);
}
