import type { ErrorRule } from '@aic/plugin-sdk';
import * as cmake from './cmake.ts';
import * as headers from './headers.ts';
import * as linker from './linker.ts';

export const rules: ErrorRule[] = [headers, linker, cmake].flatMap(Object.values<ErrorRule>);
