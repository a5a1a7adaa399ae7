export const BLOCK_BYTES = 64 * 1024;
/** Enough for one long output. */
const MAX_FREE = 65;

/** Lends blocks for raw output. Left to the garbage collector, those of many long outputs pile up before it runs. */
export class BlockPool {
  private readonly free: Buffer[] = [];

  take(): Buffer {
    return this.free.pop() ?? Buffer.allocUnsafeSlow(BLOCK_BYTES);
  }

  giveBack(block: Buffer): void {
    if (block.length === BLOCK_BYTES && this.free.length < MAX_FREE) this.free.push(block);
  }
}
