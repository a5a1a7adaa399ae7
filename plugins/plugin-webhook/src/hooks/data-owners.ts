import type { ContributionHook } from '@aic/plugin-sdk';
import { findPurgeable } from '../purge.ts';

export const dataOwners: ContributionHook<'dataOwners'> = () => [{ id: 'webhook', find: findPurgeable }];
