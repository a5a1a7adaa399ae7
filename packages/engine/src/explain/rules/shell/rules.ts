import type { ErrorRule } from '@aic/plugin-sdk';
import { crlfScript, missingInterpreter, wrongInterpreter } from './interpreters.ts';
import { missingRunBit } from './run-bit.ts';
import { unknownCommand } from './unknown-command.ts';

export const rules: ErrorRule[] = [missingRunBit, crlfScript, missingInterpreter, wrongInterpreter, unknownCommand];
