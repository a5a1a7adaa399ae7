import type { ContributionHook } from '@aic/plugin-sdk';
import { timelineEntries } from '../timeline.ts';

export const timelineSources: ContributionHook<'timelineSources'> = () => [
  { id: 'snapshots', kinds: ['snapshot', 'change', 'alert'], entries: timelineEntries },
];
