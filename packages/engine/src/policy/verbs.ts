import { isOption, optionTable, readOption, type Option } from './options.ts';
import type { Program } from './rule.ts';

export interface VerbMatch {
  verbs: string[];
  /** The options that stood before or between the verbs. */
  options: Option[];
  /** The index after the last verb. */
  next: number;
}

/** Finds a rule's verbs at the start of `args`. A loose search also steps over unlisted options, and what may be their values. */
export function verbFinder(
  program: Program,
  args: string[],
): (verbs: string | undefined, loose: boolean) => VerbMatch | undefined {
  const table = optionTable(program.style, program.options, program.leading);

  const match = (phrase: string[], loose: boolean): VerbMatch | undefined => {
    const found: VerbMatch = { verbs: [], options: [], next: 0 };
    let mayBeValue = false;
    while (found.verbs.length < phrase.length) {
      const word = args[found.next];
      if (word === undefined) return undefined;
      if (phrase[found.verbs.length]?.split('|').includes(word)) {
        found.verbs.push(word);
        found.next += 1;
        mayBeValue = false;
        continue;
      }
      const read = isOption(word) ? readOption(args, found.next, table, program.style) : undefined;
      if (read && 'options' in read) {
        found.options.push(...read.options);
        found.next = read.next;
      } else if (loose && (read || mayBeValue)) {
        found.next += 1;
      } else {
        return undefined;
      }
      mayBeValue = read !== undefined && 'misfit' in read;
    }
    return found;
  };

  return (verbs, loose) => {
    for (const phrase of verbs?.split(/,\s*/) ?? ['']) {
      const found = match(phrase.split(/\s+/).filter(Boolean), loose);
      if (found) return found;
    }
    return undefined;
  };
}
