import type { Style } from '@aic/plugin-sdk/terminal/style';
import type { Completion } from '../slash/completions.ts';

const MAX_ROWS = 8;

/** The candidates under the prompt. pi-tui's own panel has no cycling, and its Enter can pick from a stale list. */
export class CompletionPanel {
  #candidates: readonly Completion[] = [];
  /** Undefined until the user moves, or where Enter should send the line as typed. */
  #index: number | undefined;

  get isOpen(): boolean {
    return this.#candidates.length > 0;
  }

  get selected(): Completion | undefined {
    return this.#index === undefined ? undefined : this.#candidates[this.#index];
  }

  /** The candidate, if there is only one. */
  get only(): Completion | undefined {
    return this.#candidates.length === 1 ? this.#candidates[0] : undefined;
  }

  show(candidates: readonly Completion[]): void {
    this.#candidates = candidates;
    this.#index = candidates[0]?.isDefault ? 0 : undefined;
  }

  move(steps: 1 | -1): void {
    const { length } = this.#candidates;
    this.#index = ((this.#index ?? (steps > 0 ? -1 : 0)) + steps + length) % length;
  }

  render({ cyan, dim }: Style): string[] {
    const candidates = this.#candidates;
    const first = Math.max(0, Math.min((this.#index ?? 0) - MAX_ROWS / 2, candidates.length - MAX_ROWS));
    const width = Math.max(...candidates.map(({ label }) => label.length));
    const rows = candidates.slice(first, first + MAX_ROWS).map((candidate) => {
      const label = candidate.label.padEnd(width);
      return `${candidate === this.selected ? cyan(`❯ ${label}`) : `  ${label}`}  ${dim(candidate.summary ?? '')}`;
    });
    const below = candidates.length - first - MAX_ROWS;
    return below > 0 ? [...rows, dim(`  … ${below} more`)] : rows;
  }
}
