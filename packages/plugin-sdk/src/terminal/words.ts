// oclif's own `argv` is sorted by first occurrence, which reorders any word that is repeated.
import type { Interfaces } from '@oclif/core';

/** The arguments that are not flags, in the order typed. */
export function wordsOf({ raw }: Pick<Interfaces.ParserOutput, 'raw'>): string[] {
  return raw.filter(({ type }) => type === 'arg').map(({ input }) => input);
}

/** aic's own flags, and the user's command, which starts after `--` or at the first word that is no flag. */
export function splitOffCommand(
  argv: readonly string[],
  flags: Interfaces.FlagInput,
): [own: string[], command: string[]] {
  let at = 0;
  for (let word = argv[at]; word?.startsWith('-') && word !== '--'; word = argv[at]) {
    at += flags[word.slice(2)]?.type === 'option' ? 2 : 1;
  }
  return [argv.slice(0, at), argv.slice(argv[at] === '--' ? at + 1 : at)];
}
