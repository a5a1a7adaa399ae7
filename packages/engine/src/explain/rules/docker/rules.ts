import type { ErrorRule } from '@aic/plugin-sdk';
import * as daemon from './daemon.ts';
import * as usage from './usage.ts';

export const rules: ErrorRule[] = [daemon, usage].flatMap(Object.values<ErrorRule>);
