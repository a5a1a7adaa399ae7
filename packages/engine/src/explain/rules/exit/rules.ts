import type { ErrorRule } from '@aic/plugin-sdk';
import { killed, signalled, timedOut } from './signals.ts';

export const rules: ErrorRule[] = [killed, signalled, timedOut];
