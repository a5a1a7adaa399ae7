/** Allows a minute's worth at once, and fills again evenly. A rate of 0 is no limit. */
export class TokenBucket {
  #tokens: number;
  #filledAt: number;

  constructor(
    private readonly perMinute: number,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.#tokens = perMinute;
    this.#filledAt = now();
  }

  take(): boolean {
    if (this.perMinute === 0) return true;
    const now = this.now();
    this.#tokens = Math.min(this.perMinute, this.#tokens + ((now - this.#filledAt) * this.perMinute) / 60_000);
    this.#filledAt = now;
    if (this.#tokens < 1) return false;
    this.#tokens--;
    return true;
  }

  giveBack(): void {
    this.#tokens++;
  }
}
