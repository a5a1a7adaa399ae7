import { dirname, resolve } from 'node:path';
import type { PatternRule } from '@aic/plugin-sdk';
import { namedPaths } from '../advice/named-paths.ts';

const RECURSIVE = new Map([
  ['cp', '-r'],
  ['scp', '-r'],
  ['grep', '-r'],
]);

export const folderNotFile: PatternRule = {
  id: 'path.is-a-folder',
  pattern:
    /is a directory|omitting directory|not a regular file|EISDIR|^(?:aic|zsh)\S* (?:\S+ )?permission denied|^(?:sh|dash): \d+: \S+ Permission denied/i,
  explain({ text }, failure) {
    const { command, machine, replace, sh } = failure;
    const { path, word } = namedPaths(failure, text).find((named) => machine.stat(named.path)?.kind === 'folder') ?? {};
    if (path === undefined || (/denied/i.test(text) && word !== command?.name)) return undefined;
    const cause = `\`${path}\` is a directory, where a file was expected.`;
    if (!command || !word || command.redirects.some((redirect) => redirect === word)) return { cause };

    const { name, program, args } = command;
    if (word === name)
      return {
        cause,
        fixes: [{ command: args.length > 0 ? undefined : replace(word, sh`cd ${word}`), why: 'Go into it.' }],
      };
    const option = RECURSIVE.get(program);
    if (option !== undefined)
      return {
        cause: `\`${path}\` is a directory, and ${program} goes into one only with ${option}.`,
        fixes: [{ command: replace(name, `${sh`${name}` ?? ''} ${option}`), why: 'Take in all that it holds.' }],
      };
    if (program === 'rm') {
      const count = machine.list(path).length;
      return {
        cause: `\`${path}\` is a directory${count > 0 ? ` that is not empty` : ''}, and rm removes one only with -r.`,
        fixes: [
          { command: count === 0 && args.length === 1 ? replace(name, 'rmdir') : undefined, why: 'It is empty.' },
        ],
      };
    }
    const shows = ['cat', 'less', 'head', 'tail'].includes(program) && args.length === 1;
    return { cause, fixes: [{ command: shows ? replace(name, 'ls') : undefined, why: 'List what it holds.' }] };
  },
  examples: {
    fires: [
      {
        command: 'cp src out',
        output: "cp: -r not specified; omitting directory 'src'",
        files: { 'src/': '' },
        fix: 'cp -r src out',
      },
      { command: 'cat src', output: 'cat: src: Is a directory', files: { 'src/': '' }, fix: 'ls src' },
      { command: './src', output: 'aic: ./src: Permission denied', files: { 'src/': '' }, fix: 'cd ./src' },
      {
        command: 'rm src',
        output: "rm: cannot remove 'src': Is a directory",
        files: { 'src/a': '' },
        cause: 'not empty',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const fileNotFolder: PatternRule = {
  id: 'path.not-a-folder',
  pattern: /not a directory|can't cd to|File exists$/i,
  explain({ text }, failure) {
    const { command, machine, rename, replace, sh } = failure;
    const [named] = namedPaths(failure, text);
    if (!named) return undefined;
    if (command?.program === 'mkdir' && machine.stat(named.path)?.kind === 'folder')
      return {
        cause: `The folder \`${named.path}\` already exists.`,
        fixes: [{ command: replace(command.name, sh`${command.name} -p`), why: 'With -p, that is no error.' }],
      };
    if (text.endsWith('exists') && command?.program !== 'mkdir') return undefined;

    let file = named.path.replace(/\/+$/, '');
    while (!machine.stat(file) && dirname(file) !== file) file = dirname(file);
    if (machine.stat(file)?.kind !== 'file') return undefined;
    const goesUp = command?.program === 'cd' && resolve(machine.cwd, dirname(file)) !== machine.cwd;
    return {
      cause: `\`${file}\` is a file, not a directory.`,
      fixes: [
        { command: goesUp ? rename(named.word, dirname(file)) : undefined, why: 'Go to the folder that holds it.' },
      ],
    };
  },
  examples: {
    fires: [
      { command: 'cd src/a.c', output: 'bash: cd: src/a.c: Not a directory', files: { 'src/a.c': '' }, fix: 'cd src' },
      {
        command: 'mkdir a',
        output: 'mkdir: cannot create directory ‘a’: File exists',
        files: { 'a/': '' },
        fix: 'mkdir -p a',
      },
    ],
    quiet: [{ files: { 'src/a.c/': '' } }],
  },
};
