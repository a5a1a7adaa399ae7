import { basename, dirname } from 'node:path';
import type { Failure, PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearPaths } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { optionValue } from '../advice/words.ts';
import { failedOutput } from './outputs.ts';

const WRITE_TRACE = `    open("out/a", "w")\nFileNotFoundError: [Errno 2] No such file or directory: 'out/a'`;

export const missingParent: PatternRule = {
  id: 'path.missing-parent',
  pattern:
    /no such file or directory|Directory nonexistent|Not a directory|is not a directory|Path '.*' does not exist|^curl: \(23\)/i,
  explain({ text }, failure) {
    const { command, machine, replace, retryAfter, sh } = failure;
    const { path, word } = failedOutput(failure, text) ?? {};
    if (path === undefined || !command) return undefined;
    const isFolder =
      path.endsWith('/') || /target /.test(text) || (word !== undefined && word === optionValue(command, /^-C$/));
    const folder = isFolder && command.program !== 'mkdir' ? path.replace(/\/+$/, '') : dirname(path);
    if (machine.stat(folder) || hasFileAbove(failure, folder)) return undefined;

    const near = nearPaths(failure, folder).filter((other) => machine.stat(other)?.kind === 'folder');
    const targets = near.map((other) => (isFolder ? `${other}/` : `${other}/${basename(path)}`));
    const create =
      command.program === 'mkdir' ? replace(command.name, sh`${command.name} -p`) : retryAfter(sh`mkdir -p ${folder}`);
    return {
      cause: `The folder \`${folder}\` does not exist, so ${path === folder ? 'nothing can be put in it' : `\`${path}\` cannot be written`}.${nearestOrAll(near)}`,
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
      {
        command: 'curl -o out/a b',
        output: 'curl: (23) Failure writing output to destination',
        fix: 'mkdir -p out && curl -o out/a b',
      },
      { command: 'python3 a.py', output: WRITE_TRACE, files: { 'a.py': '' }, fix: 'mkdir -p out && python3 a.py' },
    ],
    quiet: [
      { command: 'python3 a.py', output: WRITE_TRACE.replace('"w"', '"r"'), files: { 'a.py': '' } },
      { command: 'python3 a.py', output: WRITE_TRACE, files: { 'a.py': 'os.chdir("b")' } },
      { command: 'cat < out/x/a.log' },
      { files: { out: '' } },
    ],
  },
};

function hasFileAbove(failure: Failure, path: string): boolean {
  const facts = failure.machine.stat(path);
  return facts ? facts.kind !== 'folder' : dirname(path) !== path && hasFileAbove(failure, dirname(path));
}
