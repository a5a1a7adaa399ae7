import type { Digest } from '@aic/engine/digest/digest';
import type { Digester } from '@aic/engine/digest/digester';
import { BLOCK_BYTES, type BlockPool } from './block-pool.ts';
import { FloodFilter } from './flood-filter.ts';

/** The last 4 MiB of an output are read line by line. What came before goes through the flood filter. */
const MAX_BLOCKS = 64;
/** Small enough that a keystroke never waits for one. */
const SLICE_BYTES = 8 * 1024;

/** One command's output: raw bytes while it runs and for as long as they are few, else a digest. */
export class CapturedOutput {
  private blocks: Buffer[] = [];
  private filling: Buffer;
  private filled = 0;
  /** How much of the first block has been digested. */
  private digested = 0;
  private digester: Digester | undefined;
  private flood: FloodFilter | undefined;
  private finished: Digest | undefined;

  constructor(private readonly pool: BlockPool) {
    this.filling = pool.take();
  }

  write(bytes: Buffer): void {
    for (let taken = 0; taken < bytes.length;) {
      if (this.filled === BLOCK_BYTES) this.nextBlock();
      const copied = bytes.copy(this.filling, this.filled, taken);
      this.filled += copied;
      taken += copied;
    }
  }

  /** A copy of at most the last `bytes` bytes. Only until `end`. */
  tail(bytes: number): Buffer {
    const blocks = this.blocks.slice(-Math.ceil(bytes / BLOCK_BYTES));
    return Buffer.concat([...blocks, this.filling.subarray(0, this.filled)]).subarray(-bytes);
  }

  /** Takes back the last bytes, which turned out to be the shell's own. */
  dropLast(bytes: number): void {
    const earlier = bytes > this.filled ? this.blocks.pop() : undefined;
    if (earlier) [this.filling, this.filled] = [earlier, BLOCK_BYTES + this.filled];
    this.filled -= bytes;
  }

  /** A long output is now digested, a slice at a time between the relay's other work. */
  end(): void {
    const long = this.blocks.length > 0 || this.flood !== undefined;
    this.blocks.push(Buffer.from(this.filling.subarray(0, this.filled)));
    this.pool.giveBack(this.filling);
    this.filling = Buffer.alloc(0);
    const step = (): void => {
      if (this.digestSlice()) setImmediate(step);
      else this.digest();
    };
    if (long) setImmediate(step);
  }

  /** Finishes the digest of a long output now, which frees its raw bytes. */
  settle(): void {
    if (this.blocks.length > 1) this.digest();
  }

  digest(): Digest {
    while (this.digestSlice());
    this.finished ??= (this.digester ?? newDigester()).finish();
    this.digester = this.flood = undefined;
    return this.finished;
  }

  private nextBlock(): void {
    this.blocks.push(this.filling);
    const oldest = this.blocks.length > MAX_BLOCKS ? this.blocks.shift() : undefined;
    if (oldest) (this.flood ??= new FloodFilter((this.digester = newDigester()))).write(oldest);
    this.filling = oldest ?? this.pool.take();
    this.filled = 0;
  }

  private digestSlice(): boolean {
    const [block] = this.blocks;
    if (!block) return false;
    (this.digester ??= newDigester()).write(block.subarray(this.digested, this.digested + SLICE_BYTES));
    this.digested += SLICE_BYTES;
    if (this.digested >= block.length) {
      this.blocks.shift();
      this.pool.giveBack(block);
      this.digested = 0;
    }
    return true;
  }
}

function newDigester(): Digester {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would build its tables before the first prompt.
  const { Digester } = require('@aic/engine/digest/digester') as typeof import('@aic/engine/digest/digester');
  return new Digester();
}
