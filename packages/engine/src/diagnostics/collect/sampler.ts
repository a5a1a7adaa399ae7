import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Samples } from '@aic/plugin-sdk';

/** Five periods of a CPU quota, and fifty clock ticks. */
const INTERVAL_MS = 500;

/** Gives probes that ask in the same turn one interval, so that their rates are of the same moment and cost one wait. */
export class Sampler {
  #next: { start: Promise<void>; end: Promise<void> } | undefined;

  async sampleTwice<Sample>(read: () => Sample): Promise<Samples<Sample>> {
    const { start, end } = (this.#next ??= this.#schedule());
    await start;
    const started = performance.now();
    const before = read();
    await end;
    const secs = (performance.now() - started) / 1000;
    return { before, after: read(), secs };
  }

  #schedule(): { start: Promise<void>; end: Promise<void> } {
    const start = nextTurn().then(() => (this.#next = undefined));
    // The wait begins once every first sample is taken, so that aic is idle while it measures.
    return { start, end: start.then(() => nextTurn()).then(() => sleep(INTERVAL_MS)) };
  }
}
