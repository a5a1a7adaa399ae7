import { readFileSync } from 'node:fs';

/** The lines of a model-labelled list. They are classified, and never run. */
export function labelledLines(name: string): string[] {
  const text = readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), 'utf8');
  return text.split('\n').filter((line) => line !== '' && !line.startsWith('#'));
}
