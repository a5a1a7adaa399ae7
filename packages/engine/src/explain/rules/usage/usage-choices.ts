import type { PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';

/** For a script that answers a mistyped word with nothing but its usage. */
export const usageChoices: PatternRule = {
  id: 'usage.not-a-choice',
  pattern: /^usage: .*?[ {[<(]([a-z][\w-]*(?: ?[|,] ?[a-z][\w-]*)+)/i,
  explain({ first }, failure) {
    const choices = first.split(/ ?[|,] ?/);
    const args = failure.command?.args ?? [];
    if (args.some(({ value }) => choices.includes(value))) return undefined;
    const word = args.find(({ value }) => !value.startsWith('-') && failure.nearest(value, choices).length > 0);
    if (!word) return undefined;
    const near = failure.nearest(word.value, choices);
    return {
      cause: `\`${word.value}\` is not one of the choices.${nearestOrAll(near)}`,
      fixes: guessFixes(failure, word, near),
    };
  },
  examples: {
    fires: [{ command: './ctl strat', output: 'Usage: ./ctl {start|stop|status}', fix: './ctl start' }],
    quiet: [{ command: './ctl reload' }, { command: './ctl start stat' }],
  },
};
