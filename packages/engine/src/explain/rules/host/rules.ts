import type { ErrorRule } from '@aic/plugin-sdk';
import { noSpace, readOnlyMount, watcherLimit } from './disk.ts';
import { heapLimit } from './heap-limit.ts';
import { openFileLimit } from './open-files.ts';
import { sharedLibrary } from './shared-library.ts';
import { unknownAccount, unknownInterface } from './unknown-name.ts';

export const rules: ErrorRule[] = [
  watcherLimit,
  noSpace,
  readOnlyMount,
  openFileLimit,
  sharedLibrary,
  heapLimit,
  unknownAccount,
  unknownInterface,
];
