import { closeSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AicError } from '@aic/plugin-sdk';
import { makePrivateFolder } from './private-files.ts';

const PATIENCE_MS = 20_000;

/**
 * Runs `work` under a kernel lock on `file`, which is created if need be and handed over open for reading and appending.
 * The kernel frees the lock when its holder dies.
 */
export async function withFileLock<T>(file: string, work: (descriptor: number) => T | Promise<T>): Promise<T> {
  const { tryLock } = await import('fs-native-extensions');
  makePrivateFolder(dirname(file));
  const descriptor = openSync(file, 'a+', 0o600);
  try {
    // A blocking wait could not be given up when the holder is a stopped process.
    const deadline = Date.now() + PATIENCE_MS;
    while (!tryLock(descriptor)) {
      if (Date.now() > deadline) {
        throw new AicError('store.locked', `${file} has been locked by another process for ${PATIENCE_MS / 1000} s.`, {
          hint: 'Resume or end the other aic process, and try again.',
        });
      }
      await sleep(1 + Math.random() * 9);
    }
    return await work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
