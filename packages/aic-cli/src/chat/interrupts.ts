import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Ctrl-C ends the work in hand, and the chat goes on. Any other signal, or Ctrl-C with nothing in hand, ends both. */
export class Interrupts {
  #work: AbortController | undefined;

  get isBusy(): boolean {
    return this.#work !== undefined;
  }

  /** Returns the function that stops listening. */
  listen(leave: () => void): () => void {
    const onSignal = (signal: NodeJS.Signals): void => {
      const goesOn = signal === 'SIGINT' && this.isBusy;
      this.interrupt();
      if (goesOn) return;
      process.exitCode = 128 + constants.signals[signal];
      leave();
    };
    for (const signal of SIGNALS) process.on(signal, onSignal);
    return () => SIGNALS.forEach((signal) => process.off(signal, onSignal));
  }

  interrupt(): void {
    this.#work?.abort();
  }

  /** False if the work was interrupted. */
  async run(work: (signal: AbortSignal) => Promise<unknown>): Promise<boolean> {
    const { signal } = (this.#work = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.#work = undefined;
    }
    return !signal.aborted;
  }
}
