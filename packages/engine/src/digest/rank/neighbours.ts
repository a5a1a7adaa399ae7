import type { Reading } from './reading.ts';

/** The lines that are not blank among the `reach` after this one, the nearest first. */
export function after(readings: readonly Reading[], { index, line }: Reading, reach: number): Reading[] {
  return readings
    .slice(index + 1, index + 1 + reach)
    .filter((next) => next.line <= line + reach && next.message !== '');
}

/** The lines that are not blank among the `reach` before this one, the nearest first. */
export function before(readings: readonly Reading[], { index, line }: Reading, reach: number): Reading[] {
  return readings
    .slice(Math.max(0, index - reach), index)
    .filter((previous) => previous.line >= line - reach && previous.message !== '')
    .reverse();
}
