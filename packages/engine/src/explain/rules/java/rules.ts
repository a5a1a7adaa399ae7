import type { ErrorRule } from '@aic/plugin-sdk';
import * as buildTools from './build-tools.ts';
import * as launch from './launch.ts';

export const rules: ErrorRule[] = [buildTools, launch].flatMap(Object.values<ErrorRule>);
