import distance from 'damerau-levenshtein';

/** The candidates that `typed` could be a slip of, the nearest first. A swap of two letters counts as one slip. */
export function nearNames(typed: string, candidates: Iterable<string>, maxSlips = typed.length > 5 ? 2 : 1): string[] {
  return [...new Set(candidates)]
    .filter((name) => name !== typed && Math.abs(name.length - typed.length) <= maxSlips)
    .map((name) => ({ name, slips: distance(typed.toLowerCase(), name.toLowerCase()).steps }))
    .filter(({ slips }) => slips <= maxSlips)
    .sort((a, b) => a.slips - b.slips)
    .map(({ name }) => name);
}
