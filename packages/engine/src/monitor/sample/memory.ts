import type { MemoryFacts } from '@aic/plugin-sdk';
import { macMemory } from '../../diagnostics/probes/macos/memory.ts';
import { readZfsCache } from '../../diagnostics/probes/memory.ts';
import { cgroupsOf, readMemoryLimit, readMemoryUse, type CgroupPlace } from '../../diagnostics/procfs/cgroups.ts';
import { attempt, parseCounters, tryText } from '../../diagnostics/procfs/read.ts';
import { percentOf, size } from '@aic/plugin-sdk/terminal/amounts';
import { readMac } from './read-mac.ts';
import type { Use } from './sample.ts';

export class MemorySampler {
  readonly #groups: CgroupPlace[];

  constructor(private readonly root: string) {
    this.#groups = attempt(() => cgroupsOf(root, 'memory')) ?? [];
  }

  sample(): Use {
    const { total_bytes, available_bytes } = readMachine(this.root);
    let highest: Use = { percent: percentOf(total_bytes - available_bytes, total_bytes) };
    for (const group of this.#groups) {
      const limit = readMemoryLimit(this.root, group);
      if (limit === undefined) continue;
      const percent = Math.min(100, percentOf(readMemoryUse(this.root, group).used, limit));
      if (percent > highest.percent) highest = { percent, limit: size(limit), group };
    }
    return highest;
  }
}

function readMachine(root: string): MemoryFacts {
  const meminfo = tryText(root, '/proc/meminfo');
  if (meminfo === undefined) return readMac(macMemory);
  const { MemTotal = 0, MemAvailable = 0 } = parseCounters(meminfo);
  return { total_bytes: MemTotal * 1024, available_bytes: MemAvailable * 1024 + readZfsCache(root) };
}
