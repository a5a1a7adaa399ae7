import type { ContributionHook } from '@aic/plugin-sdk';
import { recordCommand } from '../chat/record-command.ts';
import { snapshotsCommand } from '../chat/snapshots-command.ts';

export const slashCommands: ContributionHook<'slashCommands'> = () => [recordCommand, snapshotsCommand];
