import type { ContributionHook } from '@aic/plugin-sdk';

export const coreTools: ContributionHook<'tools'> = () => [];
