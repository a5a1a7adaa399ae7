import type { Host } from '@aic/plugin-sdk';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { diagnoseIncident } from '../incident/diagnose-incident.ts';
import type { Evidence, Meta } from '../store/records.ts';

export function diagnoseInTerminal(
  host: Host,
  meta: Meta,
  flags: { 'no-analyze': boolean; provider: string | undefined },
): Promise<Evidence[]> {
  const choice = { analyze: !flags['no-analyze'], provider: flags.provider };
  return untilInterrupted((signal) => withProgress('Looking', diagnoseIncident(host, meta, { ...choice, signal })));
}
