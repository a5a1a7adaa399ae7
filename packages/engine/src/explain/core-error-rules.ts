import type { ContributionHook } from '@aic/plugin-sdk';

export const coreErrorRules: ContributionHook<'errorRules'> = () => [];
