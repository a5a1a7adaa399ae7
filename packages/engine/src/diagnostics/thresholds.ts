import type { Severity } from '@aic/plugin-sdk';

/** Anything with a hard limit is a finding from this percentage. */
export const DEFAULT_THRESHOLD = 90;

export const CRITICAL_PERCENT = 95;

export function severityAt(percentOfLimit: number): Severity {
  return percentOfLimit >= CRITICAL_PERCENT ? 'crit' : 'warn';
}
