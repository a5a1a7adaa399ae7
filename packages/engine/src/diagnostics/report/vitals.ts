import type { Facts } from '@aic/plugin-sdk';
import { stripEscapes } from '../../redact/terminal-escapes.ts';
import { usedPercent } from '../probes/storage/fullness.ts';
import { top } from '../tally.ts';
import { count, percent, percentOf, size } from '../wording/amounts.ts';

/** The few numbers that show a host is well, as one sentence. */
export function presentVitals({ cpu, memory, disk, process }: Facts): string {
  const [fullest] = top(disk?.filesystems.filter(({ read_only }) => !read_only) ?? [], usedPercent);
  const parts = [
    cpu && `CPU ${percent(cpu.busy_percent)} of ${count(cpu.cores, 'core')}`,
    memory &&
      `memory ${percent(100 - percentOf(memory.available_bytes, memory.total_bytes))} of ${size(memory.total_bytes)}`,
    fullest && `fullest disk ${percent(usedPercent(fullest))} (${stripEscapes(fullest.mount)})`,
    process && count(process.processes.length, 'process', 'processes'),
  ].filter(Boolean);
  return parts.length > 0 ? `${parts.join(', ')}.` : '';
}
