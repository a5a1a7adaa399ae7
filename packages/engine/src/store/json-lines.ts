import { appendFileSync, fstatSync, readSync } from 'node:fs';
import { withFileLock } from './file-lock.ts';
import { readIfPresent } from './private-files.ts';

const NEWLINE = 0x0a;

export async function appendJsonLines(file: string, values: readonly unknown[]): Promise<void> {
  await withFileLock(file, (descriptor) =>
    appendLines(
      descriptor,
      values.map((value) => JSON.stringify(value)),
    ),
  );
}

/** For a caller that holds the lock. A line that an earlier writer left torn is ended first, so that it spoils no other. */
export function appendLines(descriptor: number, lines: readonly string[]): void {
  const { size } = fstatSync(descriptor);
  const last = Buffer.of(NEWLINE);
  if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
  appendFileSync(descriptor, `${last[0] === NEWLINE ? '' : '\n'}${lines.map((line) => `${line}\n`).join('')}`);
}

/** Every whole line of the file. Torn ones are skipped, with a warning. */
export function readJsonLines(file: string, warn: (message: string) => void): unknown[] {
  const values: unknown[] = [];
  for (const [index, line] of new TextDecoder().decode(readIfPresent(file)).split('\n').entries()) {
    if (line.trim() === '') continue;
    try {
      values.push(JSON.parse(line));
    } catch {
      warn(`${file}: line ${index + 1} is incomplete, and was skipped.`);
    }
  }
  return values;
}
