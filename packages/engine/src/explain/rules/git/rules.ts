import type { ErrorRule } from '@aic/plugin-sdk';
import * as names from './names.ts';
import * as pull from './pull.ts';
import { httpsLogin, noUpstream, nowhereToPush, pushBehind, pushDeclined } from './push.ts';
import { ignoredPath, notABranch } from './refusals.ts';
import * as repository from './repository.ts';

export const rules: ErrorRule[] = [
  ...Object.values(names),
  ...[noUpstream, pushDeclined, pushBehind, nowhereToPush, httpsLogin],
  ...Object.values(pull),
  ...Object.values(repository),
  ...[notABranch, ignoredPath],
];
