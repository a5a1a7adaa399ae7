import type { ErrorRule } from '@aic/plugin-sdk';
import * as misplaced from './misplaced-words.ts';
import { pastedDash, unknownOption } from './unknown-option.ts';
import { unknownSubcommand } from './unknown-subcommand.ts';
import { unknownValue } from './unknown-value.ts';
import { usageChoices } from './usage-choices.ts';
import { versionOption } from './version-option.ts';

export const rules: ErrorRule[] = [
  pastedDash,
  versionOption,
  unknownSubcommand,
  unknownValue,
  unknownOption,
  usageChoices,
  ...Object.values(misplaced),
];
