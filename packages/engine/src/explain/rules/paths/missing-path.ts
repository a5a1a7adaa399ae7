import { basename, dirname, relative, resolve } from 'node:path';
import type { Failure, PatternRule, ProposedFix, Word } from '@aic/plugin-sdk';
import { guessFixes, losesData } from '../advice/guesses.ts';
import { namedPaths } from '../advice/named-paths.ts';
import { nearPaths, pathsElsewhere } from '../advice/near-paths.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { readScript } from '../shell/script-file.ts';
import { isOutput } from './outputs.ts';
import { miswrittenPath } from './miswritten-path.ts';

const MISSING =
  /no such file|no test files found|does not exist|doesn't exist|(?:file|module|directory|path) (?:\S+ )?not found|: not found$|can't (?:cd to|open)|cannot (?:open|find)|could(?: not|n't) (?:open|read)|unable to access jarfile|Unknown command: \S*\//i;
const READS_FILES = /^(?:cat|head|tail|less|wc|sort|python|(?:ba|z)?sh|source|gcc|g\+\+)$/;

export const missingPath: PatternRule = {
  id: 'path.missing',
  pattern: MISSING,
  explain({ text }, failure) {
    const { command, local, machine } = failure;
    const named = namedPaths(failure, text);
    const { path, word } = named.find((candidate) => !machine.stat(candidate.path)) ?? {};
    if (path === undefined || (word && isOutput(failure, word))) return undefined;
    if (!word && !/no such file/i.test(text)) return undefined;

    const target = machine.linkTarget(path);
    if (target !== undefined)
      return { cause: `\`${path}\` is a symbolic link to \`${target}\`, which does not exist.` };
    const answer = word && miswrittenPath(failure, word);
    if (answer) return answer;
    const template = ['example', 'sample', 'template', 'dist']
      .flatMap((mark) => [`${path}.${mark}`, path.replace(/(?<=\w)\.\w+$/, `.${mark}$&`)])
      .find((other) => machine.stat(other)?.kind === 'file');
    if (template !== undefined && local && !(word && losesData(failure, word, path)))
      return {
        cause: `\`${path}\` does not exist, only its template \`${template}\`.`,
        fixes: [{ command: failure.retryAfter(failure.sh`cp ${template} ${path}`), why: 'Start from the template.' }],
      };

    const fits = (other: string): boolean => {
      const isFolder = machine.stat(other)?.kind === 'folder';
      if (word && word === command?.name)
        return !isFolder && (!machine.refusal(other, 'run') || machine.read(other, 2) === '#!');
      if (command?.program === 'cd') return isFolder;
      return !isMadeFrom(other, path) && !(isFolder && READS_FILES.test(command?.program ?? ''));
    };
    const near = nearPaths(failure, path).filter(fits);
    if (near.length > 0)
      return { cause: `\`${path}\` does not exist.${nearestOrAll(near)}`, fixes: slipFixes(failure, word, near) };
    const elsewhere = pathsElsewhere(machine, word ? path : relative(machine.cwd, resolve(machine.cwd, path))).filter(
      fits,
    );
    if (elsewhere.length === 0 || !local) return undefined;
    return {
      cause: `\`${path}\` does not exist in ${machine.cwd}, but there is ${listOf(elsewhere)}.`,
      fixes: elsewhere.length === 1 ? slipFixes(failure, word, elsewhere) : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'cat scr/mian.py | wc',
        output: 'cat: scr/mian.py: No such file or directory',
        files: { 'src/main.py': '' },
        fix: 'cat src/main.py | wc',
      },
      { command: 'cd Docs', output: 'cd: no such file or directory: Docs', files: { 'docs/': '' }, fix: 'cd docs' },
      {
        command: 'sh go.sh',
        output: 'sh: 0: cannot open go.sh: No such file',
        files: { 'ci/go.sh': '' },
        fix: 'sh ci/go.sh',
      },
      {
        command: 'cat my a.txt',
        output: 'cat: my: No such file or directory',
        files: { 'my a.txt': '' },
        fix: "cat 'my a.txt'",
      },
      {
        command: 'rm ntoes.txt',
        output: "rm: cannot remove 'ntoes.txt': No such file or directory",
        files: { 'notes.txt': '' },
        cause: 'notes.txt',
      },
      {
        command: 'diff -u alhpa  brvao',
        output: 'diff: alhpa: No such file or directory\ndiff: brvao: No such file or directory',
        files: { alpha: '', bravo: '' },
        fix: 'diff -u alpha  bravo',
      },
      {
        command: 'cat alhpa zulu',
        output: 'cat: alhpa: No such file or directory\ncat: zulu: No such file or directory',
        files: { alpha: '' },
        cause: '`alpha`',
      },
      {
        command: 'cat “a.txt”',
        output: 'cat: “a.txt”: No such file or directory',
        files: { 'a.txt': '' },
        fix: 'cat a.txt',
      },
      {
        command: 'cat a.ini',
        output: 'cat: a.ini: No such file or directory',
        files: { 'a.ini.example': '' },
        fix: 'cp a.ini.example a.ini && cat a.ini',
      },
      {
        command: 'cat a.yml',
        output: 'cat: a.yml: No such file or directory',
        files: { 'a.example.yml': '' },
        fix: 'cp a.example.yml a.yml && cat a.yml',
      },
      {
        command: 'cat lgos/*.log',
        output: "cat: 'lgos/*.log': No such file or directory",
        files: { 'logs/a.log': '' },
        fix: 'cat logs/*.log',
      },
      {
        command: './biuld',
        output: 'bash: ./biuld: No such file or directory',
        files: { build: '#!/bin/sh' },
        programs: ['sh'],
        fix: 'sh ./build',
      },
    ],
    quiet: [
      { files: {} },
      { command: 'ssh web cat scr/mian.py' },
      {
        command: 'python3 a.py',
        output: "FileNotFoundError: [Errno 2] No such file or directory: 'data.csv'",
        files: { 'a.py': 'os.chdir("in")', 'data.tsv': '' },
      },
      {
        command: 'sh a',
        output: 'cat: app.env: No such file or directory',
        files: { a: 'cd web\ncat app.env', 'app.enc': '' },
      },
      { command: 'cat 2024.log', output: 'cat: 2024.log: No such file or directory', files: { '2023.log': '' } },
    ],
  },
};

/** `app.c` is what `app` is built from, and does not stand in for it. */
function isMadeFrom(other: string, path: string): boolean {
  return (
    dirname(other) === dirname(path) && /^\.(?:cc?|cpp|o|rs|gz)$/.test(basename(other).replace(basename(path), ''))
  );
}

/** A fix for one of several missing files would fail on the next, so it mends them all or is not offered. */
function slipFixes(failure: Failure, word: Word | undefined, near: string[]): ProposedFix[] {
  const { machine, replace, search, sh } = failure;
  const [only = ''] = near;
  if (word && word === failure.command?.name && machine.refusal(only, 'run'))
    return [
      {
        command: replace(word, sh`${readScript(machine, only)?.runner} ${only}`),
        why: 'It is not executable, so hand it to its interpreter.',
      },
    ];

  const named = search(MISSING).flatMap(({ text }) => namedPaths(failure, text).slice(0, 1));
  const words = (failure.command?.args ?? []).filter((other) =>
    named.some((missing) => missing.word === other && !machine.stat(missing.path)),
  );
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last || first === last) return guessFixes(failure, word, near);

  const pieces = words.map((other, at) => {
    const [meant, rival] = nearPaths(failure, other.value);
    if (meant === undefined || rival !== undefined || losesData(failure, other, meant)) return undefined;
    return sh`${{ start: words[at - 1]?.end ?? other.start, end: other.start }}${meant}`;
  });
  const text = pieces.includes(undefined) ? undefined : pieces.join('');
  return [{ command: replace({ start: first.start, end: last.end }, text), why: 'Use the nearest name for each.' }];
}
