import {
  closeSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '../config/system-error.ts';

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/**
 * Replaces a file by rename, with mode 0600, so that a reader or a crash finds the old content or the new.
 * `durable: false` spares the flush, for what may be lost with the machine.
 */
export function writePrivateFile(file: string, content: string | Uint8Array, { durable = true } = {}): void {
  writeBeside(file, content, durable, renameSync);
}

/** The content of a file that is made once, such as a key. Of several processes that race to make it, all get the winner's. */
export function readOrCreate(file: string, create: () => string | Uint8Array): Buffer {
  const existing = readIfPresent(file);
  if (existing) return existing;
  try {
    writeBeside(file, create(), true, linkSync);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
  return readFileSync(file);
}

function writeBeside(
  file: string,
  content: string | Uint8Array,
  durable: boolean,
  publish: (from: string, to: string) => void,
): void {
  makePrivateFolder(dirname(file));
  const temporary = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const descriptor = openSync(temporary, 'wx', 0o600);
  try {
    writeFileSync(descriptor, content);
    if (durable) fsyncSync(descriptor);
    publish(temporary, file);
    if (durable) flushFolder(dirname(file));
  } finally {
    closeSync(descriptor);
    rmSync(temporary, { force: true });
  }
}

/** Removes the temporary files of writes to `file` that were killed. For a caller that is its only writer. */
export function removeLeftovers(file: string): void {
  for (const name of readdirSync(dirname(file))) {
    if (name.startsWith(`${basename(file)}.`) && name.endsWith('.tmp'))
      rmSync(join(dirname(file), name), { force: true });
  }
}

/** A new name is not on disk until its folder is. */
function flushFolder(folder: string): void {
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** For files that can be made again, such as caches: one that is missing, unreadable or damaged counts as absent. */
export function readDisposableJson(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}
