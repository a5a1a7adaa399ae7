import type { Failure, ProposedFix, RuleAnswer, Word } from '@aic/plugin-sdk';
import { guessFixes, losesData } from '../advice/guesses.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { slipCost } from '../matching/nearest.ts';
import { knownVerbs } from '../usage/known-verbs.ts';
import { BUILTINS, EVERYDAY, REAL_NAMES } from './known-programs.ts';

/** One way to read a name that the shell could not find. `word` is where the line has it, if it does. */
export type Reading = (failure: Failure, name: string, word: Word | undefined) => RuleAnswer | undefined;

export const slip: Reading = (failure, name, word) => {
  const near = nearPrograms(failure, name);
  if (near.length === 0) return undefined;
  return {
    cause: `The command \`${name}\` was not found.${nearestOrAll(near)}`,
    fixes: withVerbMended(failure, word, near) ?? guessFixes(failure, word, near),
  };
};

/** Hands that slip on `git` may slip on `status` as well. */
function withVerbMended(
  failure: Failure,
  word: Word | undefined,
  [program = '', rival]: string[],
): ProposedFix[] | undefined {
  const { command, nearest, replace, sh } = failure;
  const [typed] = command?.args ?? [];
  const verbs = knownVerbs([program]);
  if (!word || word !== command?.name || !typed || rival !== undefined || verbs.includes(typed.value)) return undefined;
  const verb = nearest(typed.value, verbs).find((near) => slipCost(typed.value, near) <= 1);
  if (verb === undefined) return undefined;
  if (losesData({ ...failure, command: { ...command, program } }, typed, verb)) return [];
  return [
    {
      command: replace({ start: word.start, end: typed.end }, sh`${program} ${verb}`),
      why: `Use \`${program} ${verb}\`.`,
    },
  ];
}

export const missingSpace: Reading = (failure, name, word) => {
  const [, program, rest] =
    /^(cd)(\.\.(?:\/.*)?)$|^([a-z]+)(-[a-zA-Z]{1,3})$|^(git|npm)(status|add|commit|push|pull|log|diff|branch|install|run|test)$/
      .exec(name)
      ?.filter(Boolean) ?? [];
  if (program === undefined || rest === undefined || !EVERYDAY.includes(program) || !exists(failure, program))
    return undefined;
  if (rest.startsWith('-') && !['ls', 'df', 'du', 'ps', 'wc', 'uname'].includes(program)) return undefined;
  const spaced = rest.startsWith('-') ? `${program} ${rest}` : failure.sh`${program} ${rest}`;
  return {
    cause: `The command \`${name}\` was not found: a space is missing after ${listOf([program])}.`,
    fixes:
      word && !losesData(failure, word, program)
        ? [{ command: failure.replace(word, spaced), why: 'Add the space.' }]
        : [],
  };
};

export const misplacedSpace: Reading = (failure, name, word) => {
  const [next] = failure.command?.args ?? [];
  if (!word || !next || word !== failure.command?.name) return undefined;
  const letters = name + next.value;
  const program = [name.length + 1, name.length - 1]
    .map((length) => letters.slice(0, length))
    .find((start) => knownVerbs([start]).includes(letters.slice(start.length)) && exists(failure, start));
  if (program === undefined) return undefined;
  const verb = letters.slice(program.length);
  return {
    cause: `The command \`${name}\` was not found: the space in \`${program} ${verb}\` is in the wrong place.`,
    fixes: [
      {
        command: failure.replace({ start: word.start, end: next.end }, failure.sh`${program} ${verb}`),
        why: 'Move the space.',
      },
    ],
  };
};

function exists({ machine }: Failure, name: string): boolean {
  return BUILTINS.includes(name) || machine.which(name) !== undefined;
}

function nearPrograms(failure: Failure, name: string): string[] {
  // python3.12 is a version that is not installed.
  if (REAL_NAMES.includes(name) || REAL_NAMES.includes(name.replace(/-?[\d.]+$/, ''))) return [];
  // Several slips that include the first letter make another word: `nosuch` is not `touch`.
  const isSure = (program: string, shortest: number): boolean =>
    slipCost(name, program) <= 1 || (name.length >= shortest && name.slice(0, 2).includes(program.charAt(0)));
  const everyday = failure.nearest(name, EVERYDAY).filter((program) => isSure(program, 3));
  // A slip of a program that is not installed must not land on the next nearest.
  if (everyday.length > 0) return everyday.filter((program) => exists(failure, program));
  if (name.length < 4) return [];
  return failure
    .nearest(name, failure.machine.programs())
    .filter((program) => isSure(program, 6) && exists(failure, program));
}
