import { closeSync, openSync, readSync } from 'node:fs';

/** 16 hex digits. Loading `node:crypto` for them would delay every new terminal. */
export function randomId(): string {
  const bytes = Buffer.alloc(8);
  const source = openSync('/dev/urandom', 'r');
  readSync(source, bytes);
  closeSync(source);
  return bytes.toString('hex');
}
