import { basename } from 'node:path';
import type { Failure, PatternRule, RuleAnswer, Word } from '@aic/plugin-sdk';
import { guessFixes, losesData } from '../advice/guesses.ts';
import { nearPaths } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { valueOf } from '../advice/words.ts';

export const splitFolderName: PatternRule = {
  id: 'path.split-folder-name',
  pattern: /cd:(?:\d+:)? (?:too many arguments|string not in pwd)|^Too many args for cd/,
  explain: (_, failure) =>
    failure.command?.program === 'cd' && failure.command.verb
      ? unquotedSpaces(failure, failure.command.verb)
      : undefined,
  examples: {
    fires: [
      { command: 'cd My Docs', output: 'bash: cd: too many arguments', files: { 'My Docs/': '' }, fix: "cd 'My Docs'" },
    ],
    quiet: [{ files: {} }],
  },
};

/** For a word that names a file that exists, but not in a way that the shell and the system read. */
export function miswrittenPath(failure: Failure, word: Word): RuleAnswer | undefined {
  return (
    unquotedSpaces(failure, word) ??
    respelled(failure, word) ??
    slipBeforeGlob(failure, word) ??
    compressed(failure, word)
  );
}

/** A log that has been rotated and compressed since. */
function compressed({ command, machine, replace, sh }: Failure, word: Word): RuleAnswer | undefined {
  const path = `${word.value}.gz`;
  if (!command || !['cat', 'grep'].includes(command.program) || !machine.stat(path)) return undefined;
  const reader = `z${command.program}`;
  const between = { start: command.name.end, end: word.start };
  const line = machine.which(reader) && sh`${reader}${between}${path}`;
  return {
    cause: `\`${word.value}\` does not exist, only the compressed \`${path}\`.`,
    fixes: [{ command: replace({ start: command.name.start, end: word.end }, line), why: `Read it with ${reader}.` }],
  };
}

function slipBeforeGlob(failure: Failure, word: Word): RuleAnswer | undefined {
  const [, folder, glob = ''] = /^([^*]+)(\/[\w.-]*\*[\w.*-]*)$/.exec(word.value) ?? [];
  const [near, rival] = folder === undefined ? [] : nearPaths(failure, folder);
  if (near === undefined || rival !== undefined || failure.machine.stat(near)?.kind !== 'folder') return undefined;
  const mended = losesData(failure, word, near) ? undefined : failure.sh`${near}`?.concat(glob);
  return {
    cause: `The folder \`${folder ?? ''}\` does not exist.${nearestOrAll([near])}`,
    fixes: [{ command: failure.replace(word, mended), why: `Use \`${near}\`.` }],
  };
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

function respelled(failure: Failure, word: Word): RuleAnswer | undefined {
  const { cwd, home } = failure.machine;
  const typed = valueOf(word);
  const spellings: [path: string, reason: string][] = [
    [typed.replace(/^~(?=\/)/, () => home), 'inside quotes or after `=`, the `~` is not the home folder'],
    [typed.replace(/^[“”‘’](.+)[“”‘’]$/, '$1'), 'its typographic quotes are read as part of the name'],
    [typed.replaceAll('\\', '/'), 'folders are separated by `/`'],
    [typed.replace(/^\/(?=[^/]+\/.)/, ''), 'with `/` in front it starts from the root'],
    [
      typed.startsWith(`${basename(cwd)}/`) ? typed.slice(typed.indexOf('/') + 1) : typed,
      'you are already in that folder',
    ],
  ];
  const [path, reason] = spellings.find(([other]) => other !== '' && failure.machine.stat(other)) ?? [];
  if (path === undefined || reason === undefined) return undefined;
  return {
    cause: `\`${typed}\` does not exist: ${reason}. There is \`${path}\`.`,
    fixes: guessFixes(failure, word, [path]),
  };
}
