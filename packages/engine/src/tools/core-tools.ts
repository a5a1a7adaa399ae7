import type { ContributionHook } from '@aic/plugin-sdk';
import { runCommandTool } from './commands/run-command.ts';

export const coreTools: ContributionHook<'tools'> = () => [runCommandTool];
