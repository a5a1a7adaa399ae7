import type { Facts, FindingRule, MemoryFacts } from '@aic/plugin-sdk';
import { percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';
import { GB, MB } from '../example-facts.ts';
import { findMemoryCulprit } from './memory-culprit.ts';

const THRASHING_BYTES_PER_SEC = 10 * MB;
/** With more available than this, what is in swap is left over from earlier and harms nothing. */
const TIGHT_PERCENT = 25;

const memory = (available: number, used: number, in_bytes_per_sec: number): MemoryFacts => ({
  total_bytes: 16 * GB,
  available_bytes: available * GB,
  swap: { used_bytes: used * GB, total_bytes: 4 * GB, in_bytes_per_sec },
});

export const memorySwap: FindingRule<Facts<'memory'>> = {
  id: 'memory.swap',
  needs: ['memory'],
  topics: ['swap', 'memory', 'slow'],
  explains: ['memory.pressure', 'io.saturated'],
  judge(facts, { threshold, topics }) {
    const { total_bytes, available_bytes, shared_bytes: shared = 0, swap } = facts.memory;
    if (!swap || (percentOf(available_bytes, total_bytes) > TIGHT_PERCENT && !topics.includes('swap'))) return [];
    const share = percentOf(swap.used_bytes, swap.total_bytes);
    const thrashing = swap.in_bytes_per_sec >= THRASHING_BYTES_PER_SEC;
    if (share < threshold && !thrashing) return [];
    const used = total_bytes - available_bytes;
    const {
      because,
      evidence = [],
      ...blamed
    } = findMemoryCulprit(facts, facts.process?.processes ?? [], { used, shared });
    const state = thrashing
      ? `The host is swapping, at ${size(swap.in_bytes_per_sec)}/s`
      : `Swap is ${percent(share)} full`;
    return [
      {
        ...blamed,
        severity: 'warn',
        subject: 'swap',
        message: `${state}${because}.`,
        evidence: [
          `${size(swap.used_bytes)} of ${size(swap.total_bytes)} of swap used, ${size(available_bytes)} of memory available`,
          ...evidence,
        ],
        links: ['host-memory'],
      },
    ];
  },
  examples: {
    fires: [
      { name: 'full while memory is tight', says: 'Swap is 98% full', facts: { memory: memory(2, 3.9, 0) } },
      { name: 'thrashing', says: 'swapping, at 40 MB/s', facts: { memory: memory(2, 1, 40 * MB) } },
    ],
    quiet: [{ name: 'full of idle pages', facts: { memory: memory(10, 4, 0) } }],
  },
};
