import type { ContributionHook } from '@aic/plugin-sdk';
import { checkRecorder } from '../doctor-check.ts';

export const doctorChecks: ContributionHook<'doctorChecks'> = () => [
  { id: 'snapshots', name: 'Snapshots', run: checkRecorder },
];
