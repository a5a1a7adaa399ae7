import type { ErrorRule } from '@aic/plugin-sdk';
import { byteOrderMark } from './byte-order-mark.ts';
import { conflictMarker } from './conflict-marker.ts';
import { emptyVariable } from './empty-variable.ts';
import { crlfScript, missingInterpreter, wrongInterpreter } from './interpreters.ts';
import { missingChild } from './missing-child.ts';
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
  missingChild,
  emptyVariable,
  conflictMarker,
  unmatchedPattern,
];
