import type { ContributionHook } from '@aic/plugin-sdk';

export const coreFindingRules: ContributionHook<'findingRules'> = () => [];
