import type { ContributionHook } from '@aic/plugin-sdk';
import { SECTION } from '../settings.ts';

export const configSections: ContributionHook<'configSections'> = () => [SECTION];
