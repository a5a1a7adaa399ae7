import type { Facts } from '@aic/plugin-sdk';
import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';
import { usedPercent } from '../probes/storage/fullness.ts';
import { consumers, isContained } from '../rules/culprits.ts';
import { top } from '../tally.ts';
import { cores, count, percent, percentOf, size } from '@aic/plugin-sdk/terminal/amounts';

const NOTABLE_CPU_PERCENT = 50;

/** The few numbers that show a host is well, as one sentence. */
export function presentVitals(facts: Facts): string {
  const { disk, process } = facts;
  const [fullest] = top(disk?.filesystems.filter(({ read_only }) => !read_only) ?? [], usedPercent);
  const parts = [
    describeCpu(facts),
    describeMemory(facts),
    fullest && `fullest disk ${percent(usedPercent(fullest))} (${fullest.mount})`,
    process && count(process.processes.length, 'process', 'processes'),
  ].filter(Boolean);
  return parts.length > 0 ? `${stripEscapes(parts.join(', '))}.` : '';
}

/** A busy host with no finding needs a word on what keeps it busy. */
function describeCpu(facts: Facts): string | undefined {
  if (!facts.cpu) return undefined;
  const { busy_percent, cores: available } = facts.cpu;
  const [user] = consumers(facts.process?.processes ?? [], ({ cpu_percent }) => cpu_percent);
  const use = `CPU ${percent(busy_percent)} of ${cores(available)}`;
  if (user && user.amount >= NOTABLE_CPU_PERCENT) return `${use} (most for ${user.process.name})`;
  return isContained(facts) && busy_percent >= NOTABLE_CPU_PERCENT ? `${use} (the whole machine's)` : use;
}

function describeMemory({ memory, cgroups }: Facts): string | undefined {
  // Only a container has a limit on the group at the top.
  const own = cgroups?.groups.find((group) => group.path === '/' && group.memory)?.memory;
  if (own) return `memory ${percent(percentOf(own.used_bytes, own.limit_bytes))} of its ${size(own.limit_bytes)} limit`;
  if (!memory) return undefined;
  return `memory ${percent(100 - percentOf(memory.available_bytes, memory.total_bytes))} of ${size(memory.total_bytes)}`;
}
