import type { ErrorRule } from '@aic/plugin-sdk';
import { unknownName } from './names.ts';
import * as pull from './pull.ts';
import { httpsLogin, noUpstream, nowhereToPush, pushBehind, pushDeclined } from './push.ts';
import * as refusals from './refusals.ts';
import { unknownRemote } from './remotes.ts';
import * as repository from './repository.ts';
import { unknownSubcommand } from './subcommand.ts';

export const rules: ErrorRule[] = [
  ...[unknownSubcommand, unknownName, unknownRemote],
  ...Object.values(refusals),
  ...[noUpstream, pushDeclined, pushBehind, nowhereToPush, httpsLogin],
  ...Object.values(pull),
  ...Object.values(repository),
];
