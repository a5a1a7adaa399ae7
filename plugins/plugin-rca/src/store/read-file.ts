import { readFileSync } from 'node:fs';
import { AicError } from '@aic/plugin-sdk';

export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Undefined for a missing file. */
export function readJson(file: string): unknown {
  const text = unlessMissing(() => readFileSync(file, 'utf8'));
  try {
    // To `trim`, a byte-order mark is white space.
    return text === undefined ? undefined : JSON.parse(text.trim());
  } catch (error) {
    throw damaged(file, (error as Error).message);
  }
}

export function damaged(file: string, reason: string): AicError {
  return new AicError('rca.damaged', `${file} is damaged: ${reason}.`, {
    hint: 'Mend it in an editor, or restore it from a backup. It has been left as it is.',
  });
}
