import type { Failure, Invocation, PatternRule, Word } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { knownOptions } from './known-options.ts';
import { programText, stringsMeant } from './program-text.ts';
import { toolSuggestions } from './suggestions.ts';

const LONG_OPTION = /(?:--(?:\[no-\])?|(?<=[\s[])-(?=[a-z]{3}))[a-z][a-z\d-]*[a-z\d]/g;
/** A guess must not switch off a check. */
const UNSAFE = /force|insecure|no-verify|no-check|no-preserve/;

export const unknownOption: PatternRule = {
  id: 'usage.unknown-option',
  pattern:
    /(?:unknown|unrecogni[sz]ed|invalid|illegal|bad|no such|unexpected) (?:command-line |shorthand |compiler )?(?:option|flag|switch|argument|predicate)|option \S+ is unknown|option \S+: is unknown|with two dashes|flag provided but not defined/i,
  explain({ text }, failure) {
    const { command } = failure;
    const nameOf = ({ value }: Word): string => value.split('=')[0] ?? '';
    const options = command?.args.filter(({ value }) => /^--?[a-z][\w-]{2}/i.test(value)) ?? [];
    const named = new Set(text.split(/[^\w-]+/).map((token) => token.replace(/^-+/, '')));
    const word =
      options.find((option) => named.has(nameOf(option).replace(/^-+/, ''))) ??
      options.find(({ value }) => !value.startsWith('--') && value.length > 4);
    if (!command || !word) return undefined;

    const typed = nameOf(word);
    const { names: offered, evidence } = toolSuggestions(failure, typed);
    const own = offered.filter((name) => name.startsWith('-'));
    const near = own.length > 0 ? own : optionsMeant(failure, typed, text);
    if (near.length === 0) return undefined;
    const values = near.filter((name) => !UNSAFE.test(name)).map((name) => name + word.value.slice(typed.length));
    return {
      cause: `${ownerOf(command, word)} has no option \`${typed}\`.${nearestOrAll(near)}`,
      evidence,
      fixes: guessFixes(failure, word, values),
    };
  },
  examples: {
    fires: [
      {
        command: './t -nmae a',
        output: "t: unknown predicate `-nmae'",
        files: { 't*': 'tests: -name PATTERN' },
        fix: './t -name a',
      },
      {
        command: './t --craete',
        output: "t: unrecognized option '--craete'",
        files: { 't*': '\0create\0' },
        fix: './t --create',
      },
      { command: 'node --verison', output: 'node: bad option: --verison', fix: 'node --version' },
      {
        command: 'git commit --amned',
        output: "error: unknown option `amned'\nusage: git commit\n    --amend   amend it",
        fix: 'git commit --amend',
      },
      {
        command: './t --colr=no',
        output: "t: unrecognized option '--colr=no'",
        files: { 't*': 'usage: --color=WHEN' },
        fix: './t --color=no',
      },
      {
        command: 'gcc -Wal a.c',
        output: 'gcc: error: unrecognized command-line option ‘-Wal’; did you mean ‘-Wall’?',
        fix: 'gcc -Wall a.c',
      },
    ],
    quiet: [
      { files: { 't*': 'tests: -path PATTERN' } },
      { command: './t --crate', output: "t: unrecognized option '--crate'", files: { 't*': '\0create\0' } },
    ],
  },
};

export const pastedDash: PatternRule = {
  id: 'usage.pasted-dash',
  pattern: /[–—]\w/,
  explain({ text }, { command, replace }) {
    const word = command?.args.find(({ value }) => /^[–—][\w-]+$/.test(value) && text.includes(value));
    if (!word) return undefined;
    const name = word.value.slice(1);
    const option = (word.value.startsWith('—') || name.length > 4 ? '--' : '-') + name.replace(/^-/, '');
    return {
      cause: `\`${word.value}\` starts with a typographic dash, so it is not read as an option.`,
      fixes: [{ command: replace(word, option), why: 'Use plain hyphens.' }],
    };
  },
  examples: {
    fires: [{ command: 'ls –la', output: "ls: cannot access '–la': No such file or directory", fix: 'ls -la' }],
    quiet: [{ command: 'ls -la' }],
  },
};

/** An option that follows a script's name is the script's, not its interpreter's. */
function ownerOf({ program, verb }: Invocation, option: Word): string {
  return verb && verb.start < option.start && /^(?:python|node|(?:ba)?sh)$/.test(program) ? verb.value : program;
}

/** Looks in the usage that the tool printed, then among its known options, then in its file. */
function optionsMeant(failure: Failure, typed: string, message: string): string[] {
  const dashes = typed.startsWith('--') ? '--' : '-';
  const name = typed.slice(dashes.length);
  const among = (options: string[]): string[] => {
    // The option exists, so the trouble is where it stands or what it goes with.
    if (options.includes(typed)) return [];
    const otherDashes = dashes === '-' ? `--${name}` : `-${name}`;
    if (options.includes(otherDashes)) return [otherDashes];
    // Otherwise it was read as a cluster of letters.
    if (!message.includes(name)) return [];
    const alike = options.filter((option) => /^-+/.exec(option)?.[0] === dashes);
    return failure
      .nearest(
        name,
        alike.map((option) => option.slice(dashes.length)),
      )
      .map((other) => dashes + other);
  };

  const usage = failure.lines.map(({ text }) => text).filter((text) => text !== message && !text.includes(typed));
  const known = [optionsIn(usage.join('\n')), knownOptions(failure.command?.program ?? '')];
  const near = known.map(among).find((options) => options.length > 0);
  if (near) return near;
  const file = programText(failure);
  const inHelp = among(optionsIn(file));
  if (inHelp.length > 0 || !message.includes(name)) return inHelp;
  return stringsMeant(failure, file, name).map((other) => dashes + other);
}

function optionsIn(text: string): string[] {
  return (text.match(LONG_OPTION) ?? []).map((option) => option.replace('[no-]', ''));
}
