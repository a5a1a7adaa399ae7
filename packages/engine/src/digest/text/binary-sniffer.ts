const SAMPLE_BYTES = 64 * 1024;
/** An archive of text files gives itself away only in its header. */
const HEADER_BYTES = 512;
const HEADER_RUNS = 8;
const UTF16_MARKS = [0xfffe, 0xfeff];

/** Control bytes that terminals have no use for: not the bell, backspace, spacing, shifts or escape. */
function isForeign(byte: number): boolean {
  return byte < 0x07 || (byte > 0x0f && byte < 0x20 && byte !== 0x1b);
}

/**
 * Tells text from other data by the start of a stream. It counts runs of control bytes, not the bytes, so that a log
 * with a hole of NULs in it, as rotation leaves, is still text. Invalid UTF-8 counts for nothing: that is a legacy locale.
 */
export class BinarySniffer {
  private sampled = 0;
  private firstTwo = 0;
  private textBytes = 0;
  private foreignRuns = 0;
  private headerRuns = 0;
  private inRun = false;

  write(chunk: Uint8Array): void {
    for (let index = 0; index < chunk.length && !this.settled; index++) {
      const byte = chunk[index] ?? 0;
      if (this.sampled++ < 2) this.firstTwo = (this.firstTwo << 8) | byte;
      const foreign = isForeign(byte);
      if (!foreign) this.textBytes++;
      else if (!this.inRun) this.foreignRuns++;
      this.inRun = foreign;
      if (this.sampled <= HEADER_BYTES) this.headerRuns = this.foreignRuns;
    }
  }

  /** Whether more input can no longer change the answer. */
  get settled(): boolean {
    return this.textBytes >= SAMPLE_BYTES;
  }

  get binary(): boolean {
    if (UTF16_MARKS.includes(this.firstTwo) || this.headerRuns >= HEADER_RUNS) return true;
    if (this.textBytes < 16 && this.sampled > this.textBytes * 1.5) return true;
    return this.foreignRuns >= 4 && this.foreignRuns > this.textBytes * 0.035;
  }
}
