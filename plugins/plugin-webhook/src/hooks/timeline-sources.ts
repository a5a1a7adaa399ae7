import type { ContributionHook } from '@aic/plugin-sdk';
import { alertEntries } from '../timeline.ts';

export const timelineSources: ContributionHook<'timelineSources'> = () => [
  { id: 'webhook', kinds: ['alert'], entries: alertEntries },
];
