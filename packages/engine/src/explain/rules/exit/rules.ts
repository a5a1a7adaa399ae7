import type { ErrorRule } from '@aic/plugin-sdk';
import { negativeAnswer } from './answers.ts';
import { killed, signalled, timedOut } from './signals.ts';

export const rules: ErrorRule[] = [killed, signalled, timedOut, negativeAnswer];
