import type { Failure, GitRepository, PatternRule, RuleAnswer, Word } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearPaths, pathsElsewhere } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor, findOption, optionValue } from '../advice/words.ts';
import { miswrittenPath } from '../paths/miswritten-path.ts';
import { CLONE } from './example-repository.ts';

const TRUNKS = ['main', 'master'];

export const unknownName: PatternRule = {
  id: 'git.unknown-name',
  programs: ['git'],
  pattern: [
    /^(?:error|fatal): pathspec '(.+)' did not match any file/,
    /^fatal: (?:invalid reference: (.+)|ambiguous argument '(.+)': unknown revision|(?:invalid upstream|bad revision) '(.+)'|couldn't find remote ref (.+))/,
    /^(?:merge: (.+) - not something we can merge|error: branch '(.+)' not found|error: src refspec (.+) does not match any)/,
    /^fatal: (?:'(.+)' is not a commit and a branch|[Nn]ot a valid object name:? '(.+)')/,
  ],
  explain({ first: name, text }, failure) {
    const { command, machine } = failure;
    const git = command && machine.git();
    const word = argumentFor(command, name);
    if (!git || !word) return undefined;
    const verb = command.verb?.value ?? '';
    if (verb === 'commit' && !machine.stat(name) && nearPaths(failure, name).length === 0)
      return unquotedMessage(failure, word);
    if (git.branches.length === 0 && !text.includes('pathspec') && !text.includes('remote ref'))
      return { cause: `This repository has no commits yet, so \`${name}\` does not exist.` };

    const miswritten = verb === 'add' ? miswrittenPath(failure, word) : undefined;
    if (miswritten) return miswritten;

    const range = mendedRange(failure, git, name);
    if (range !== undefined)
      return {
        cause: `One end of \`${name}\` is not a branch or tag. The nearest is \`${range}\`.`,
        fixes: guessFixes(failure, word, [range]),
      };

    const [, base, steps] = /^([^~^]+)([~^][~^\d]*)$/.exec(name) ?? [];
    if (base !== undefined && steps !== undefined) return unknownAncestor(failure, git, word, [base, steps]);

    const takesRefs =
      !/^(?:add|rm|mv|restore|commit|stash)$/.test(verb) &&
      (findOption(command, /^--$/)?.start ?? Infinity) > word.start;
    const refs = takesRefs ? refsFor(git, verb) : [];
    if (refs.includes(name)) return undefined;
    if (machine.stat(name) && text.includes('pathspec'))
      return { cause: `\`${name}\` exists, but git does not track it.` };
    const trunk = TRUNKS.includes(name.replace(/^.*\//, '')) ? TRUNKS.map((other) => name.replace(/\w+$/, other)) : [];
    const sameEnd = refs.filter((ref) => trunk.includes(ref) || ref.endsWith(`/${name}`));
    const nearRefs = sameEnd.length > 0 ? sameEnd : failure.nearest(name, refs);
    if (nearRefs.length > 0) {
      // Pushing or resetting to the wrong branch is hard to take back.
      const isSafe = verb !== 'reset' && (verb !== 'push' || nearRefs[0] === git.branch);
      return {
        cause: `There is no branch or tag \`${name}\`.${nearestOrAll(nearRefs)}`,
        fixes: isSafe ? guessFixes(failure, word, nearRefs) : [],
      };
    }

    const near = nearPaths(failure, name);
    const paths = near.length > 0 ? near : pathsElsewhere(machine, name);
    // Checking a file out throws its changes away.
    if (paths.length > 0 && /pathspec|ambiguous/.test(text))
      return {
        cause: `\`${name}\` matches no file.${nearestOrAll(paths)}`,
        fixes: verb === 'checkout' ? [] : guessFixes(failure, word, paths),
      };
    if (!/^(?:checkout|switch)$/.test(verb) || !takesRefs) return undefined;
    return {
      cause: `There is no branch or file \`${name}\` here. \`git fetch\` finds a branch that is new on the remote, and \`git switch -c\` creates one.`,
    };
  },
  examples: {
    fires: [
      {
        command: 'git checkout featrue',
        output: "error: pathspec 'featrue' did not match any file(s) known to git",
        files: CLONE,
        fix: 'git checkout feature',
      },
      {
        command: 'git push origin master',
        output: 'error: src refspec master does not match any',
        files: CLONE,
        fix: 'git push origin main',
      },
      {
        command: 'git add mian.c',
        output: "fatal: pathspec 'mian.c' did not match any files",
        files: { ...CLONE, 'main.c': '' },
        fix: 'git add main.c',
      },
      {
        command: 'git checkout mian.c',
        output: "error: pathspec 'mian.c' did not match any file(s)",
        files: { ...CLONE, 'main.c': '' },
        cause: 'main.c',
      },
      {
        command: 'git commit -m fix it now',
        output: "error: pathspec 'it' did not match any file(s)",
        files: CLONE,
        fix: "git commit -m 'fix it now'",
      },
      {
        command: 'git branch -D featrue',
        output: "error: branch 'featrue' not found.",
        files: CLONE,
        cause: 'feature',
      },
      {
        command: 'git log main..featrue',
        output: "fatal: ambiguous argument 'main..featrue': unknown revision",
        files: CLONE,
        fix: 'git log main..feature',
      },
      {
        command: 'git diff head~1',
        output: "fatal: ambiguous argument 'head~1': unknown revision",
        files: CLONE,
        fix: "git diff 'HEAD~1'",
      },
      {
        command: 'git show HEAD~3',
        output: "fatal: ambiguous argument 'HEAD~3': unknown revision",
        files: CLONE,
        cause: 'does not go back',
      },
      {
        command: 'git commit m done',
        output: "error: pathspec 'm' did not match any file(s)",
        files: CLONE,
        fix: 'git commit -m done',
      },
    ],
    quiet: [{ files: {} }],
  },
};

/** For `main~2`: either the name is wrong, or the history is shorter than that. */
function unknownAncestor(
  failure: Failure,
  git: GitRepository,
  word: Word,
  [base, steps]: [string, string],
): RuleAnswer | undefined {
  const refs = refsFor(git, 'log');
  if (refs.includes(base)) {
    const isShallow = failure.machine.stat(`${git.gitDir}/shallow`) !== undefined;
    const onlyReads = /^(?:diff|log|show|rev-parse)$/.test(failure.command?.verb?.value ?? '');
    return {
      cause: `There is no commit \`${base}${steps}\`: ${isShallow ? 'this shallow clone' : 'its history'} does not go back that far.`,
      fixes:
        isShallow && onlyReads
          ? [{ command: failure.retryAfter('git fetch --unshallow'), why: 'Fetch the rest of the history.' }]
          : [],
    };
  }
  const near = failure.nearest(base, refs);
  if (near.length === 0) return undefined;
  const mended = failure.command?.verb?.value === 'reset' ? [] : near.map((ref) => ref + steps);
  return {
    cause: `There is no branch or tag \`${base}\`.${nearestOrAll(near)}`,
    fixes: guessFixes(failure, word, mended),
  };
}

/** `main..release` for `main..relase`. */
function mendedRange({ nearest }: Failure, git: GitRepository, name: string): string | undefined {
  if (!/\w\.{2,3}\w/.test(name)) return undefined;
  const refs = refsFor(git, 'log');
  const mended = name.split(/(\.{2,3})/).map((part) => {
    if (/^\.|^HEAD[~^]/.test(part) || refs.includes(part)) return part;
    const [near, rival] = nearest(part, refs);
    return rival === undefined ? near : undefined;
  });
  return mended.includes(undefined) || mended.join('') === name ? undefined : mended.join('');
}

function refsFor({ branches, remoteBranches, tags }: GitRepository, verb: string): string[] {
  const onRemote = remoteBranches.map((ref) => ref.slice(ref.indexOf('/') + 1));
  if (verb === 'pull' || verb === 'fetch') return onRemote;
  if (verb === 'push' || verb === 'branch') return [...branches, ...tags];
  return [...branches, ...tags, ...remoteBranches, 'HEAD', ...(/^(?:checkout|switch)$/.test(verb) ? onRemote : [])];
}

function unquotedMessage({ command, machine, replace, sh }: Failure, stray: Word): RuleAnswer | undefined {
  const message = optionValue(command, /^-a?m$/);
  if (!message && stray === command?.operands[0] && /^a?m$/.test(stray.value) && command.operands.length === 2)
    return {
      cause: `git took \`${stray.value}\` for a file's name, because it lacks its dash.`,
      fixes: [{ command: replace(stray, `-${stray.value}`), why: 'Make it an option.' }],
    };
  if (!message && command?.operands.some((other) => other !== stray && !machine.stat(other.value))) return undefined;
  const words = command?.args.filter(({ start }) => start >= (message ?? stray).start) ?? [];
  if (words.some((word) => word.value.startsWith('-') || (word !== message && machine.stat(word.value))))
    return undefined;
  if (message ? message.value.includes(' ') || /[./]/.test(stray.value) : !stray.value.includes(' ')) return undefined;
  const text = words.map(({ value }) => value).join(' ');
  const span = { start: (message ?? stray).start, end: command?.end ?? 0 };
  return {
    cause: `git took \`${stray.value}\` for a file's name, because the commit message ${message ? 'is not in quotes' : 'has no -m before it'}.`,
    fixes: [{ command: replace(span, message ? sh`${text}` : sh`-m ${text}`), why: 'Pass it as one message.' }],
  };
}
