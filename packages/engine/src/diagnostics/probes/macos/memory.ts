import type { MemoryFacts, ProgramSource } from '@aic/plugin-sdk';

/** The kernel's own percentage of free memory allows for what it can compress, which `vm_stat` does not. */
export const macMemory: ProgramSource<MemoryFacts> = {
  platform: 'darwin',
  argv: ['sysctl', '-n', 'hw.memsize', 'kern.memorystatus_level'],
  parse(stdout) {
    const [total_bytes = 0, freePercent = 0] = stdout.split('\n').map(Number);
    return { total_bytes, available_bytes: Math.round((total_bytes * freePercent) / 100) };
  },
};
