import type { Failure, PatternRule, Word } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { toolSuggestions } from './suggestions.ts';

const LONG_OPTION = /--(?:\[no-\])?[a-z][a-z\d-]*[a-z\d]/g;
const MAX_PROGRAM_BYTES = 4 * 1024 * 1024;
/** A guess must not switch off a check. */
const UNSAFE = /force|insecure|no-verify|no-check|no-preserve/;

export const unknownOption: PatternRule = {
  id: 'usage.unknown-option',
  pattern:
    /(?:unknown|unrecogni[sz]ed|invalid|illegal|bad|no such|unexpected) (?:command-line |shorthand |compiler )?(?:option|flag|switch|argument)|option \S+ is unknown|option \S+: is unknown|with two dashes|flag provided but not defined/i,
  explain({ text }, failure) {
    const { command, nearest } = failure;
    const nameOf = ({ value }: Word): string => value.split('=')[0] ?? '';
    const options = command?.args.filter(({ value }) => /^--?[a-z][\w-]{2}/i.test(value)) ?? [];
    const named = new Set(text.split(/[^\w-]+/).map((token) => token.replace(/^-+/, '')));
    const word =
      options.find((option) => named.has(nameOf(option).replace(/^-+/, ''))) ??
      options.find(({ value }) => !value.startsWith('--') && value.length > 4);
    if (!command || !word) return undefined;

    const typed = nameOf(word);
    const { names: offered, evidence } = toolSuggestions(failure, typed);
    const among = (options: string[]): string[] => {
      if (!typed.startsWith('--')) return options.filter((option) => option === `-${typed}`).slice(0, 1);
      // The option exists, so the trouble is where it stands or what it goes with.
      return options.includes(typed)
        ? []
        : nearest(
            typed.slice(2),
            options.map((option) => option.slice(2)),
          ).map((name) => `--${name}`);
    };
    let near = offered.filter((name) => name.startsWith('-'));
    if (near.length === 0)
      near = among(
        optionsIn(
          failure.lines
            .filter((line) => line.text !== text && !line.text.includes(typed))
            .map((line) => line.text)
            .join('\n'),
        ),
      );
    if (near.length === 0) near = among(optionsIn(programText(failure)));
    if (near.length === 0) return undefined;
    const values = near.filter((name) => !UNSAFE.test(name)).map((name) => name + word.value.slice(typed.length));
    return {
      cause: `${command.program} has no option \`${typed}\`.${nearestOrAll(near)}`,
      evidence,
      fixes: guessFixes(failure, word, values),
    };
  },
  examples: {
    fires: [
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
    quiet: [{ output: "error: unknown option `amned'\nusage: git commit\n    --all" }],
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

function optionsIn(text: string): string[] {
  return (text.match(LONG_OPTION) ?? []).map((option) => option.replace('[no-]', ''));
}

/** A program's file holds its help text, which is how its options are learnt without running it. */
function programText({ command, machine }: Failure): string {
  const { program = '', name, verb } = command ?? {};
  const script = ['python', 'node', 'bash', 'sh'].includes(program) ? verb?.value : undefined;
  const path = script ?? machine.which(name?.value ?? '') ?? name?.value ?? '';
  return machine.read(path, MAX_PROGRAM_BYTES) ?? '';
}
