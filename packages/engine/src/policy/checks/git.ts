import type { Call } from '../call.ts';
import type { Objection } from '../rule.ts';
import { choosesFiles, readsContent } from './reads.ts';

/** A revision, a pathspec or both, as in `HEAD:.env`, `:(glob)*.key` and `-L1,5:.env`, whose contents are printed. */
export function gitObject(word: string, call: Call): Objection | undefined {
  if (/^:(?:[!^]|\([^)]*exclude)/.test(word)) return undefined;
  const afterColons = [...word.matchAll(/:(?:\([^)]*\)|\/)?/g)]
    .slice(0, 8)
    .map(({ 0: mark, index }) => word.slice(index + mark.length));
  const paths = [word, ...afterColons].filter(Boolean);
  return paths
    .map((path) => readsContent(path, call) ?? (/[*?[]/.test(path) ? choosesFiles(path) : undefined))
    .find(Boolean);
}

/** Outside a repository, or given `--no-index`, `git diff` compares any two folders. */
export function gitDiffOperands(call: Call): Objection | undefined {
  if (call.operands.length !== 2) return undefined;
  call.recursive = true;
  return call.operands
    .filter((path) => call.has('--no-index') || /^(?:\/|\.\.(?:\/|$))/.test(path))
    .map((path) => readsContent(path, call))
    .find(Boolean);
}

/** `git grep` reads every file below the folder that it runs in. */
export function gitTree(call: Call): Objection | undefined {
  call.recursive = true;
  return readsContent('.', call);
}
