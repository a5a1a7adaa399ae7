import type { ContributionHook } from '@aic/plugin-sdk';

export const coreProbes: ContributionHook<'probes'> = () => [];
