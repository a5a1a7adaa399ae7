import { createHash } from 'node:crypto';

/** A record's id, for sources that are read anew each time and must give the same one. */
export function stableId(...parts: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}
