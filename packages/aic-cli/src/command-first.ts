import type { Config } from '@oclif/core';

/** Flags that many commands share, so people write them straight after `aic`. */
const SHARED_SWITCH = /^--(?:json|dry-run|(?:provider|session)=.*)$/;
const SHARED_OPTION = /^--(?:provider|session)$/;

/** `aic --json rca status` means `aic rca status --json`, and is no question to send to a model. */
export function commandFirst(argv: string[], config: Config): string[] {
  const flags = leadingFlags(argv);
  const rest = argv.slice(flags.length);
  const depth = wordsNamingCommand(rest, config);
  return depth === 0 ? argv : [...rest.slice(0, depth), ...flags, ...rest.slice(depth)];
}

function leadingFlags(argv: string[]): string[] {
  let count = 0;
  for (;;) {
    const word = argv[count] ?? '';
    if (SHARED_SWITCH.test(word)) count += 1;
    else if (SHARED_OPTION.test(word)) count += 2;
    else return argv.slice(0, count);
  }
}

/** How many of the first words make a command's name. A topic takes the next word too, which may be misspelt. */
function wordsNamingCommand(words: string[], { commands }: Config): number {
  const nameOf = (count: number): string => words.slice(0, count).join(':');
  const isTopic = (name: string): boolean => commands.some(({ id }) => id.startsWith(`${name}:`));
  const isWord = (word: string | undefined): boolean => word !== undefined && !word.startsWith('-');
  if (!isTopic(nameOf(1)) && !commands.some(({ id }) => id === nameOf(1))) return 0;
  let count = 1;
  while (isTopic(nameOf(count)) && isWord(words[count])) count++;
  return count;
}
