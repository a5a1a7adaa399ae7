import type { Filesystem } from '@aic/plugin-sdk';
import { percentOf } from '@aic/plugin-sdk/terminal/amounts';

/** As `df` has it: the blocks kept back for root count as neither used nor free. */
export function usedPercent({ used_bytes, available_bytes }: Filesystem): number {
  return percentOf(used_bytes, used_bytes + available_bytes);
}

export function secsUntilFull({ available_bytes, growth_bytes_per_sec: growth = 0 }: Filesystem): number {
  return growth > 0 ? available_bytes / growth : Infinity;
}

export function inodePercent({ inodes }: Filesystem): number {
  return inodes ? percentOf(inodes.used, inodes.total) : 0;
}

/** The emptier a disk is, the more likely a burst of writes is to end by itself, so the sooner it must be due to fill. */
export function isFillingFast(filesystem: Filesystem): boolean {
  return secsUntilFull(filesystem) < (usedPercent(filesystem) >= 70 ? 600 : 60);
}
