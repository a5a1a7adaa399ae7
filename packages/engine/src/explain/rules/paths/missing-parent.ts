import { basename, dirname } from 'node:path';
import type { Failure, Invocation, PatternRule, Word } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { namedPaths } from '../advice/named-paths.ts';
import { nearPaths } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { optionValue } from '../advice/words.ts';

const CREATING =
  /(?:cannot|can't|could not|couldn't|unable to|failed to) (?:create|touch|write|open output)|opening output file/i;

/** Whether the command was to write to `word`, rather than read it. */
export function isOutput({ command, machine }: Failure, word: Word): boolean {
  if (!command) return false;
  const { program, args, redirects, verb } = command;
  if (redirects.some((redirect) => redirect === word))
    return redirects.some((redirect) => redirect === word && redirect.writes);
  if (['mkdir', 'touch', 'tee'].includes(program)) return true;
  if (['cp', 'mv', 'ln', 'install', 'rsync'].includes(program))
    return word === args.at(-1) && machine.stat(verb?.value ?? '') !== undefined;
  if (program === 'tar') return word === tarOutput(command);
  return word === optionValue(command, /^(?:-o|--out(?:put|file)?)$/) && program !== 'grep';
}

function tarOutput(command: Invocation): Word | undefined {
  const creates = /^(?:-?[a-zA-Z]*c[a-zA-Z]*|--create)$/.test(command.args[0]?.value ?? '');
  return optionValue(command, creates ? /^-?[a-zA-Z]*f$/ : /^-C$/);
}

export const missingParent: PatternRule = {
  id: 'path.missing-parent',
  pattern:
    /no such file or directory|Directory nonexistent|Not a directory|is not a directory|Path '.*' does not exist/i,
  explain({ text }, failure) {
    const { command, machine, replace, retryAfter, sh } = failure;
    const { path, word } =
      namedPaths(failure, text).find(
        (named) =>
          named.word &&
          !machine.stat(named.path) &&
          (isOutput(failure, named.word) || (CREATING.test(text) && named.word !== command?.verb)),
      ) ?? {};
    if (path === undefined || !command) return undefined;
    const isFolder = path.endsWith('/') || /target /.test(text) || word === optionValue(command, /^-C$/);
    const folder = isFolder && command.program !== 'mkdir' ? path.replace(/\/+$/, '') : dirname(path);
    if (machine.stat(folder) || hasFileAbove(failure, folder)) return undefined;

    const near = nearPaths(failure, folder).filter((other) => machine.stat(other)?.kind === 'folder');
    const targets = near.map((other) => (isFolder ? `${other}/` : `${other}/${basename(path)}`));
    const create =
      command.program === 'mkdir' ? replace(command.name, sh`${command.name} -p`) : retryAfter(sh`mkdir -p ${folder}`);
    return {
      cause: `The folder \`${folder}\` does not exist, so \`${path}\` cannot be written.${nearestOrAll(near)}`,
      fixes: [
        ...guessFixes(
          failure,
          word,
          targets.filter((target) => isFolder || !machine.stat(target)),
        ),
        { command: create, why: 'Create the missing folder.' },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'echo a > out/x/a.log',
        output: 'bash: out/x/a.log: No such file or directory',
        fix: 'mkdir -p out/x && echo a > out/x/a.log',
      },
      {
        command: 'mkdir a/b',
        output: 'mkdir: cannot create directory ‘a/b’: No such file or directory',
        fix: 'mkdir -p a/b',
      },
      {
        command: 'cp a dcos/',
        output: "cp: cannot create regular file 'dcos/': Not a directory",
        files: { a: '', 'docs/': '' },
        fix: 'cp a docs/',
      },
    ],
    quiet: [{ command: 'cat < out/x/a.log' }, { files: { out: '' } }],
  },
};

function hasFileAbove(failure: Failure, path: string): boolean {
  const facts = failure.machine.stat(path);
  return facts ? facts.kind !== 'folder' : dirname(path) !== path && hasFileAbove(failure, dirname(path));
}
