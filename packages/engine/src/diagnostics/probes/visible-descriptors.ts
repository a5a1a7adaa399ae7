import type { ProbeContext } from '@aic/plugin-sdk';
import { readDescriptorTables, type DescriptorTable } from '../procfs/descriptors.ts';

/** The run's one scan of descriptors, for a probe that could miss a fault in a process that it may not look into. */
export function visibleDescriptors(context: ProbeContext): DescriptorTable[] {
  const tables = context.shared(readDescriptorTables);
  if (tables.some(({ hidden }) => hidden)) context.missed('some processes are closed to this user');
  return tables;
}
