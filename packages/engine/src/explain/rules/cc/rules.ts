import type { ErrorRule } from '@aic/plugin-sdk';
import * as headers from './headers.ts';
import * as linker from './linker.ts';

export const rules: ErrorRule[] = [headers, linker].flatMap(Object.values<ErrorRule>);
