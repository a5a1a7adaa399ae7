import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readDisposableJson, writePrivateFile } from './private-files.ts';

const LIFETIME_MS = 24 * 60 * 60 * 1000;

/** The JSON in a file written in the last 24 hours. */
export function readFresh(file: string): unknown {
  const value = readDisposableJson(file);
  return value === undefined || isExpired(file) ? undefined : value;
}

/** Writes JSON that lasts 24 hours, and removes what has expired beside it. */
export function writeExpiring(file: string, value: unknown): void {
  writePrivateFile(file, JSON.stringify(value), { durable: false });
  for (const name of readdirSync(dirname(file))) {
    const other = join(dirname(file), name);
    if (isExpired(other)) rmSync(other, { force: true });
  }
}

function isExpired(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats !== undefined && Date.now() - stats.mtimeMs > LIFETIME_MS;
}
