import type { NamesAnswer } from './answer.ts';

/** Each takes a request. */
const LABELS_WITH_VALUES = 20;

/** Labels, the first of them with their values. */
export function withValues(
  labels: readonly string[],
  valuesOf: (label: string) => Promise<string[]>,
): Promise<NamesAnswer['names']> {
  const named = labels.filter((label) => !label.startsWith('__'));
  return Promise.all(
    named.map(async (name, index) => ({ name, details: index < LABELS_WITH_VALUES ? await valuesOf(name) : [] })),
  );
}

/** The names that hold every word, whatever its case. */
export function matching(names: readonly string[], words: string): string[] {
  const wanted = words.toLowerCase().split(/[\s*]+/);
  return names.filter((name) => wanted.every((word) => name.toLowerCase().includes(word))).sort();
}

export function bare(names: readonly string[]): NamesAnswer['names'] {
  return names.map((name) => ({ name, details: [] }));
}
