import { CapturedOutput } from './captured-output.ts';
import { readKeys, type KeyHandlers } from './keyboard.ts';
import { LiveRegion, type ScreenSize } from './live-region.ts';

const FRAME_MS = 16;
const CLEAR_SCREEN = '\x1b[H\x1b[2J';

/** Holds the terminal: raw keys in, and out the printed text with a few live rows below it. */
export class Screen {
  readonly #input: NodeJS.ReadStream;
  readonly #keys: KeyHandlers;
  readonly #rows: (width: number) => string[];
  readonly #write = process.stderr.write.bind(process.stderr) as (text: string) => void;
  readonly #region = new LiveRegion(this.#write);
  readonly #output = new CapturedOutput();
  #undo: (() => void)[] = [];
  #frame: NodeJS.Timeout | undefined;

  constructor(input: NodeJS.ReadStream, keys: KeyHandlers, rows: (width: number) => string[]) {
    this.#input = input;
    this.#keys = keys;
    this.#rows = rows;
  }

  open(): void {
    const redraw = (): void => this.redraw();
    const close = (): void => this.close();
    process.stderr.on('resize', redraw);
    // Ahead of the printing of an uncaught error.
    process.on('exit', close);
    this.#undo = [
      this.#output.capture(redraw),
      readKeys(this.#input, this.#write, this.#keys),
      () => process.stderr.off('resize', redraw),
      () => process.off('exit', close),
    ];
    this.#draw();
  }

  redraw(): void {
    if (this.#undo.length > 0) this.#frame ??= setTimeout(() => this.#draw(), FRAME_MS);
  }

  /** Ctrl-L. */
  clear(): void {
    this.#write(CLEAR_SCREEN);
    this.#region.forget();
  }

  /** Ctrl-Z, which raw mode has made an ordinary key. The signal returns once the job is in the foreground again. */
  suspend(): void {
    this.close();
    process.kill(0, 'SIGTSTP');
    this.open();
    // A stopped process hears of no resize.
    process.kill(process.pid, 'SIGWINCH');
  }

  close(): void {
    const undo = this.#undo.splice(0);
    if (undo.length === 0) return;
    clearTimeout(this.#frame);
    this.#frame = undefined;
    const size = screenSize();
    this.#region.draw(this.#output.takeLines(size.columns - 1), [], size);
    for (const step of undo) step();
  }

  #draw(): void {
    this.#frame = undefined;
    const size = screenSize();
    const width = size.columns - 1;
    const arriving = this.#output.unfinishedRows(width).slice(-Math.ceil(size.rows / 2));
    this.#region.draw(this.#output.takeLines(width), [...arriving, ...this.#rows(width)], size);
  }
}

/** A serial line or a fresh PTY reports no size. */
function screenSize(): ScreenSize {
  return { columns: process.stderr.columns || 80, rows: process.stderr.rows || 24 };
}
