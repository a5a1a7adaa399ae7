import type { PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor } from '../advice/words.ts';
import { toolSuggestions } from './suggestions.ts';

export const unknownValue: PatternRule = {
  id: 'usage.unknown-value',
  pattern: [
    /(?:invalid|unknown|unrecogni[sz]ed|unsupported|no such|could not find|does not contain) (?:[\w-]+:? ){1,3}['"‘`]([\w:-]+)['"’`]/i,
    /['"‘`]([\w:-]+)['"’`] (?:is not (?:one of|a valid)|(?:was )?not found|does not exist)/i,
  ],
  explain({ first: typed }, failure) {
    const word = argumentFor(failure.command, typed);
    const { names, evidence } = toolSuggestions(failure, typed);
    if (!word || (word.value === typed && typed.startsWith('-')) || names.length === 0) return undefined;
    return {
      cause: `\`${typed}\` is not one of the choices.${nearestOrAll(names)}`,
      evidence,
      fixes: guessFixes(failure, word, names),
    };
  },
  examples: {
    fires: [
      {
        command: 'ls --sort=tiem',
        output: 'ls: invalid argument ‘tiem’ for ‘--sort’\nValid arguments are:\n  - ‘size’\n  - ‘time’',
        fix: 'ls --sort=time',
      },
      {
        command: './t sevre',
        output: "t: error: argument verb: invalid choice: 'sevre' (choose from 'init', 'serve')",
        fix: './t serve',
      },
      {
        command: 'ninja instal',
        output: "ninja: error: unknown target 'instal', did you mean 'install'?",
        fix: 'ninja install',
      },
    ],
    quiet: [{ output: 'ls: invalid argument ‘tiem’ for ‘--sort’\nValid arguments are:\n  - ‘size’' }],
  },
};
