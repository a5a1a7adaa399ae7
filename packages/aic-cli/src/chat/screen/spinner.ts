const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;

/** The row that says what the chat is busy with. Its timer runs only while it shows. */
export class Spinner {
  readonly #redraw: () => void;
  #showing: { label: string; since: number; timer: NodeJS.Timeout } | undefined;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  show(label: string | undefined): void {
    clearInterval(this.#showing?.timer);
    this.#showing =
      label === undefined
        ? undefined
        : { label, since: performance.now(), timer: setInterval(this.#redraw, FRAME_MS).unref() };
    this.#redraw();
  }

  rows(): string[] {
    if (!this.#showing) return [];
    const elapsed = performance.now() - this.#showing.since;
    const frame = FRAMES.charAt((elapsed / FRAME_MS) % FRAMES.length);
    return [`${frame} ${this.#showing.label} (${Math.floor(elapsed / 1000)} s, Ctrl-C stops it)`];
  }
}
