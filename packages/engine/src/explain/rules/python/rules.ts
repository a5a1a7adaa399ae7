import type { ErrorRule } from '@aic/plugin-sdk';
import * as imports from './imports.ts';
import * as pip from './pip.ts';

export const rules: ErrorRule[] = [imports, pip].flatMap(Object.values<ErrorRule>);
