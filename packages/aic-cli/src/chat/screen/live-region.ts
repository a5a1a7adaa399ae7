import { CURSOR_MARKER } from '@earendil-works/pi-tui/dist/tui.js';
import { truncateToWidth } from '@earendil-works/pi-tui/dist/utils.js';
import { rowWidth } from './row-width.ts';

const BEGIN_FRAME = '\x1b[?2026h\x1b[?25l';
const END_FRAME = '\x1b[?25h\x1b[?2026l';
/** For a frame that meets a terminal which has just been narrowed, or which counts a character as wider than we do. */
const NO_WRAP = '\x1b[?7l';
const WRAP = '\x1b[?7h';
/** From the second column: tmux takes an erase from the top left corner for a clear, and keeps the frame in its history. */
const ERASE_DOWN = '\x1b[K\x1b[C\x1b[J\r';

export interface ScreenSize {
  columns: number;
  rows: number;
}

/**
 * The few rows at the end of the output that are redrawn. What is printed above them is written once, and is then the
 * terminal's own, so scrollback survives. pi-tui's renderer is not used because it clears scrollback on a resize.
 */
export class LiveRegion {
  readonly #write: (text: string) => void;
  /** The widths of the rows above the cursor. */
  #above: number[] = [];
  #column = 0;
  #shown: string | undefined;

  constructor(write: (text: string) => void) {
    this.#write = write;
  }

  /** Prints whole lines for good, then draws `rows`, with the cursor at their `CURSOR_MARKER`. */
  draw(printed: string, rows: readonly string[], size: ScreenSize): void {
    const frame = [size.columns, size.rows, ...rows].join('\n');
    if (printed === '' && frame === this.#shown) return;

    const marked = Math.max(
      0,
      rows.findIndex((row) => row.includes(CURSOR_MARKER)),
    );
    // A row that has scrolled off could not be erased.
    const first = Math.max(0, marked + 1 - size.rows);
    // Nor one that has wrapped, so the last column stays empty.
    const fitted = rows
      .slice(first, first + size.rows)
      .map((row) => fit(row.replace(CURSOR_MARKER, ''), size.columns - 1));
    const erase = this.#erase(size.columns);
    this.#above = fitted.slice(0, marked - first).map(rowWidth);
    this.#column = Math.min(rowWidth(rows[marked]?.split(CURSOR_MARKER)[0] ?? ''), size.columns - 1);
    this.#shown = frame;

    const place = `\r${move(fitted.length - 1 - this.#above.length, 'A')}${move(this.#column, 'C')}`;
    this.#write(BEGIN_FRAME + erase + printed + NO_WRAP + fitted.join('\n') + WRAP + place + END_FRAME);
  }

  /** After the screen was given to something else. */
  forget(): void {
    this.#above = [];
    this.#column = 0;
    this.#shown = undefined;
  }

  /** A terminal that was made narrower has wrapped the rows that no longer fit. */
  #erase(columns: number): string {
    const rows = this.#above.reduce((sum, width) => sum + Math.max(1, Math.ceil(width / columns)), 0);
    return `\r${move(rows + Math.floor(this.#column / columns), 'A')}${ERASE_DOWN}`;
  }
}

function fit(row: string, width: number): string {
  return rowWidth(row) <= width ? row : truncateToWidth(row, width, '…');
}

function move(steps: number, direction: 'A' | 'C'): string {
  return steps > 0 ? `\x1b[${steps}${direction}` : '';
}
