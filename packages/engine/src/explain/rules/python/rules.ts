import type { ErrorRule } from '@aic/plugin-sdk';
import * as imports from './imports.ts';
import * as pip from './pip.ts';
import * as pytest from './pytest.ts';
import * as variables from './variables.ts';

export const rules: ErrorRule[] = [imports, pip, pytest, variables].flatMap(Object.values<ErrorRule>);
