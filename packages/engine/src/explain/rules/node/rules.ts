import type { ErrorRule } from '@aic/plugin-sdk';
import * as install from './install.ts';
import * as modules from './modules.ts';
import * as runtime from './runtime.ts';
import * as scripts from './scripts.ts';
import * as workspaces from './workspaces.ts';

export const rules: ErrorRule[] = [workspaces, scripts, modules, install, runtime].flatMap(Object.values<ErrorRule>);
