import type { ErrorRule } from '@aic/plugin-sdk';
import { pastedDash, unknownOption } from './unknown-option.ts';
import { unknownSubcommand } from './unknown-subcommand.ts';

export const rules: ErrorRule[] = [pastedDash, unknownSubcommand, unknownOption];
