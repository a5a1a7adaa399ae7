import { printedLine } from '@aic/engine/digest/text/line-splitter';

const MAX_BYTES = 2048;

/** bash refuses a line with a syntax error before any hook marks a start, so its words come among the prompt's. */
export class ShellComplaint {
  private sincePrompt = Buffer.alloc(0);

  text(bytes: Buffer): void {
    this.sincePrompt = Buffer.concat([this.sincePrompt, bytes.subarray(-MAX_BYTES)]).subarray(-MAX_BYTES);
  }

  clear(): void {
    this.sincePrompt = Buffer.alloc(0);
  }

  /** What the shell has said under its own name. */
  lines(): string[] {
    const lines = this.sincePrompt.toString().split('\n');
    return lines.map((line) => printedLine(line)).filter((line) => /^\S*bash: /.test(line));
  }
}
