import { LineSplitter } from '@aic/engine/digest/text/line-splitter';

const BYTES_PER_LINE = 256;
const [MIN_BYTES, MAX_BYTES] = [64 * 1024, 4 * 1024 * 1024];

/** The last lines that commands printed, as raw bytes until someone asks. */
export class RecentLines {
  /** The end of each command's output, oldest first. */
  private readonly tails: Buffer[] = [];
  private bytes = 0;
  readonly maxBytes: number;

  constructor(readonly capacity: number) {
    this.maxBytes = Math.min(Math.max(capacity * BYTES_PER_LINE, MIN_BYTES), MAX_BYTES);
  }

  add(tail: Buffer): void {
    if (tail.length === 0) return;
    this.tails.push(tail);
    this.bytes += tail.length;
    while (this.tails.length > this.capacity || this.bytes - (this.tails[0]?.length ?? 0) >= this.maxBytes) {
      this.bytes -= this.tails.shift()?.length ?? 0;
    }
  }

  /** `running` is the end of the output of a command that has not finished. */
  last(count: number, running?: Buffer): string[] {
    const lines = [...this.tails, ...(running ? [running] : [])].flatMap((tail) => this.linesOf(tail));
    return lines.slice(Math.max(0, lines.length - Math.min(count, this.capacity)));
  }

  private linesOf(tail: Buffer): string[] {
    const lines: string[] = [];
    const splitter = new LineSplitter((line) => lines.push(line));
    splitter.write(tail.toString());
    splitter.end();
    // A tail of the full size starts in the middle of a line.
    return tail.length < this.maxBytes ? lines : lines.slice(1);
  }
}
