export const MAX_FAILURES = 5;
export const PAUSE_SECS = 30;

/** Pauses a tool that keeps failing. After the pause it gets one try, and another failure pauses it again. */
export class CircuitBreaker {
  readonly #now: () => number;
  readonly #tools = new Map<string, { failures: number; pausedUntil: number }>();

  constructor(now: () => number) {
    this.#now = now;
  }

  /** 0 for a tool that may run. */
  secondsLeft(tool: string): number {
    const until = this.#tools.get(tool)?.pausedUntil ?? -Infinity;
    return Math.max(Math.ceil((until - this.#now()) / 1000), 0);
  }

  succeeded(tool: string): void {
    this.#tools.delete(tool);
  }

  /** True if this failure starts a pause. */
  failed(tool: string): boolean {
    if (this.secondsLeft(tool) > 0) return false;
    const failures = (this.#tools.get(tool)?.failures ?? 0) + 1;
    const pauses = failures >= MAX_FAILURES;
    this.#tools.set(tool, { failures, pausedUntil: pauses ? this.#now() + PAUSE_SECS * 1000 : -Infinity });
    return pauses;
  }
}
