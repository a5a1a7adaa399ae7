import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Paths } from '../config/paths.ts';
import { readIfPresent, readOrCreate } from './private-files.ts';
import { KEY_BYTES } from './sealing.ts';

/** The key that wraps the data keys. It lives with the config, apart from the data that it protects. */
export function masterKeyFile(paths: Paths): string {
  return join(paths.configDir, 'master.key');
}

export function readMasterKey(paths: Paths): Buffer | undefined {
  return readIfPresent(masterKeyFile(paths));
}

export function readOrCreateMasterKey(paths: Paths): Buffer {
  return readOrCreate(masterKeyFile(paths), () => randomBytes(KEY_BYTES));
}
