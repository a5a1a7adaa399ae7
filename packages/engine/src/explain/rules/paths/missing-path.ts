import { basename, dirname, relative, resolve } from 'node:path';
import type { Failure, PatternRule, RuleAnswer, Word } from '@aic/plugin-sdk';
import { guessFixes, losesData } from '../advice/guesses.ts';
import { namedPaths } from '../advice/named-paths.ts';
import { nearPaths, pathsElsewhere } from '../advice/near-paths.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { isOutput } from './missing-parent.ts';

const READS_FILES = /^(?:cat|head|tail|less|wc|sort|python|(?:ba|z)?sh|source|gcc|g\+\+)$/;

export const missingPath: PatternRule = {
  id: 'path.missing',
  pattern:
    /no such file|does not exist|doesn't exist|(?:file|module) not found|: not found$|can't (?:cd to|open)|cannot (?:open|find)|could(?: not|n't) (?:open|read)|unable to access jarfile|Unknown command: \S*\//i,
  explain({ text }, failure) {
    const { command, local, machine } = failure;
    const named = namedPaths(failure, text);
    const { path, word } = named.find((candidate) => !machine.stat(candidate.path)) ?? {};
    if (path === undefined || (word && isOutput(failure, word))) return undefined;
    if (!word && !/no such file/i.test(text)) return undefined;

    const target = machine.linkTarget(path);
    if (target !== undefined)
      return { cause: `\`${path}\` is a symbolic link to \`${target}\`, which does not exist.` };
    const answer = word && (unquotedSpaces(failure, word) ?? quotedTilde(failure, word));
    if (answer) return answer;

    const fits = (other: string): boolean => {
      const isFolder = machine.stat(other)?.kind === 'folder';
      if (word && word === command?.name) return !isFolder && !machine.refusal(other, 'run');
      if (command?.program === 'cd') return isFolder;
      return !isMadeFrom(other, path) && !(isFolder && READS_FILES.test(command?.program ?? ''));
    };
    const near = nearPaths(failure, path).filter(fits);
    if (near.length > 0)
      return { cause: `\`${path}\` does not exist.${nearestOrAll(near)}`, fixes: guessFixes(failure, word, near) };
    const elsewhere = pathsElsewhere(machine, word ? path : relative(machine.cwd, resolve(machine.cwd, path))).filter(
      fits,
    );
    if (elsewhere.length === 0 || !local) return undefined;
    return {
      cause: `\`${path}\` does not exist in ${machine.cwd}, but there is ${listOf(elsewhere)}.`,
      fixes: elsewhere.length === 1 ? guessFixes(failure, word, elsewhere) : [],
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
    ],
    quiet: [
      { files: {} },
      { command: 'ssh web cat scr/mian.py' },
      { command: 'cat 2024.log', output: 'cat: 2024.log: No such file or directory', files: { '2023.log': '' } },
    ],
  },
};

/** `app.c` is what `app` is built from, and `.env.example` what `.env` is copied from. Neither stands in for it. */
function isMadeFrom(other: string, path: string): boolean {
  return (
    dirname(other) === dirname(path) &&
    /^\.(?:cc?|cpp|o|rs|gz|example|sample)$/.test(basename(other).replace(basename(path), ''))
  );
}

function unquotedSpaces(failure: Failure, word: Word): RuleAnswer | undefined {
  const { command, machine, replace, sh } = failure;
  const args = command?.args ?? [];
  const at = args.indexOf(word);
  const runs = [at, at - 1, at - 2].flatMap((start) =>
    [2, 3, 4].map((length) => (start < 0 ? [] : args.slice(start, start + length))),
  );
  for (const run of runs.filter((words) => words.length > 1 && words.includes(word))) {
    const path = run.map(({ value }) => value).join(' ');
    if (!machine.stat(path)) continue;
    const span = { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 };
    return {
      cause: `The name \`${path}\` has a space in it, so without quotes it is read as ${run.length} arguments.`,
      fixes: losesData(failure, word, path) ? [] : [{ command: replace(span, sh`${path}`), why: 'Quote the name.' }],
    };
  }
  return undefined;
}

function quotedTilde(failure: Failure, word: Word): RuleAnswer | undefined {
  const path = word.value.replace(/^~(?=\/)/, failure.machine.home);
  if (!failure.machine.stat(path)) return undefined;
  return {
    cause: `Inside quotes, the \`~\` of \`${word.value}\` is not the home folder.`,
    fixes: guessFixes(failure, word, [path]),
  };
}
