import type { ErrorRule } from '@aic/plugin-sdk';
import { byteOrderMark } from './byte-order-mark.ts';
import { crlfScript, missingInterpreter, wrongInterpreter } from './interpreters.ts';
import { otherLanguage } from './other-language.ts';
import { missingRunBit } from './run-bit.ts';
import { unknownCommand } from './unknown-command.ts';
import { unmatchedPattern } from './unmatched-pattern.ts';

export const rules: ErrorRule[] = [
  missingRunBit,
  byteOrderMark,
  crlfScript,
  missingInterpreter,
  wrongInterpreter,
  otherLanguage,
  unknownCommand,
  unmatchedPattern,
];
