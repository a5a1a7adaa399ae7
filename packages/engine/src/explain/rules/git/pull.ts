import type { PatternRule } from '@aic/plugin-sdk';
import { listOf } from '../advice/prose.ts';
import { findOption } from '../advice/words.ts';
import { CLONE } from './example-repository.ts';
import { mainRemote } from './push.ts';

export const noTracking: PatternRule = {
  id: 'git.no-tracking',
  programs: ['git'],
  pattern: /^There is no tracking information for the current branch/,
  explain(_, { command, machine, retryAfter, sh }) {
    const git = command && machine.git();
    if (git?.branch === undefined) return undefined;
    const upstream = `${mainRemote(git) ?? ''}/${git.branch}`;
    const cause = `The branch \`${git.branch}\` has no upstream to pull from`;
    if (!git.remoteBranches.includes(upstream))
      return { cause: `${cause}, and no remote is known to have a branch of that name.` };
    return {
      cause: `${cause}.`,
      fixes: [{ command: retryAfter(sh`git branch --set-upstream-to=${upstream}`), why: `Track \`${upstream}\`.` }],
    };
  },
  examples: {
    fires: [
      {
        command: 'git pull',
        output: 'There is no tracking information for the current branch.',
        files: CLONE,
        fix: 'git branch --set-upstream-to=origin/main && git pull',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const diverged: PatternRule = {
  id: 'git.diverged',
  programs: ['git'],
  pattern: /^fatal: (?:Need to specify how to reconcile divergent branches|Not possible to fast-forward)/,
  explain(_, { command, replace, sh }) {
    const verb = command?.verb?.value === 'pull' ? command.verb : undefined;
    const fastForward = verb && findOption(command, /^--ff-only$/);
    const pull = (how: string): string | undefined =>
      fastForward ? replace(fastForward, how) : replace(verb, sh`${verb} `?.concat(how));
    return {
      cause: 'The branches have diverged: each has commits that the other lacks, so git must rebase or merge.',
      fixes: [
        { command: pull('--rebase'), why: 'Put your commits on top of theirs.' },
        { command: pull('--no-rebase --ff'), why: 'Join the two with a merge commit.' },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'git pull origin main',
        output: 'fatal: Need to specify how to reconcile divergent branches.',
        fix: 'git pull --rebase origin main',
      },
    ],
    quiet: [{ output: 'hint: You have divergent branches and need to specify how to reconcile them.' }],
  },
};

export const unrelatedHistories: PatternRule = {
  id: 'git.unrelated-histories',
  programs: ['git'],
  pattern: /^fatal: refusing to merge unrelated histories/,
  explain: (_, { command, replace, sh }) => ({
    cause:
      'The two branches have unrelated histories, with no commit in common: they were started apart, or this is the wrong remote.',
    fixes: [
      {
        command: replace(command?.verb, sh`${command?.verb} --allow-unrelated-histories`),
        why: 'Merge them, if they are one project.',
      },
    ],
  }),
  examples: {
    fires: [
      {
        command: 'git merge a',
        output: 'fatal: refusing to merge unrelated histories',
        fix: 'git merge --allow-unrelated-histories a',
      },
    ],
    quiet: [{ command: 'ssh web git pull' }],
  },
};

export const dirtyTree: PatternRule = {
  id: 'git.dirty-tree',
  programs: ['git'],
  pattern: [
    /^error: (Your local changes to the following files|The following untracked working tree files) would be (?:overwritten|removed) by/,
    /^error: cannot (?:pull with rebase|rebase): You(?:r index contains uncommitted| have unstaged) changes/,
  ],
  explain({ first, line }, { command, replace, retryAfter, search, sh }) {
    const files = search(/^(?:\t| {4,})(\S.*)/).filter((file) => file.line > line);
    const untracked = first.includes('untracked');
    const what = `${untracked ? 'Untracked files' : 'Uncommitted local changes'}${files.length > 0 ? ` (${listOf(files.map((file) => file.first))})` : ''}`;
    const cause = `${what} ${first === '' ? 'are in the way of a rebase' : 'would be overwritten'}, so git stopped.`;
    // Stashing before `git stash pop` would pop the wrong changes.
    if (!command || command.verb?.value === 'stash') return { cause, evidence: files };
    const { verb } = command;
    const git = { start: command.start, end: (verb?.start ?? 1) - 1 };
    const fix =
      first === '' && /^(?:pull|rebase)$/.test(verb?.value ?? '')
        ? {
            command: replace(verb, sh`${verb} --autostash`),
            why: 'Set the changes aside, and put them back afterwards.',
          }
        : {
            command: retryAfter(untracked ? sh`${git} stash --include-untracked` : sh`${git} stash`),
            why: 'Set them aside; `git stash pop` brings them back.',
          };
    return { cause, evidence: files, fixes: [fix] };
  },
  examples: {
    fires: [
      {
        command: 'git switch a',
        output: 'error: Your local changes to the following files would be overwritten by checkout:\n\ta.c',
        cause: 'a.c',
        fix: 'git stash && git switch a',
      },
      {
        command: 'git rebase a',
        output: 'error: cannot rebase: You have unstaged changes.',
        fix: 'git rebase --autostash a',
      },
    ],
    quiet: [{ output: 'error: you need to resolve your current index first' }],
  },
};

const OPERATIONS = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
] as const;

export const conflict: PatternRule = {
  id: 'git.conflict',
  programs: ['git'],
  pattern: [
    /^CONFLICT \(/,
    /^error: (?:\w+(?:-\w+)? is not possible because you have unmerged files|you need to resolve your current index first)/,
    /^(?:fatal|error): (?:You have not concluded your merge|It seems that there is already a rebase-)/,
  ],
  explain(_, { command, machine, search }) {
    const files = search(/^CONFLICT \([^)]*\): (?:Merge conflict in (.+)|(\S+))|^U\t(.+)|^(.+): needs merge$/);
    const gitDir = command && machine.git()?.gitDir;
    const operation = OPERATIONS.find(([file]) => gitDir !== undefined && machine.stat(`${gitDir}/${file}`))?.[1];
    const where = files.length > 0 ? ` in ${listOf(files.map(({ first }) => first))}` : '';
    const next =
      operation === undefined
        ? ''
        : `, then run \`git ${operation} --continue\`; \`git ${operation} --abort\` goes back`;
    return {
      cause: `${operation === undefined ? 'There are' : `A ${operation} is unfinished, stopped by`} conflicts${where}. Resolve them and \`git add\` each file${next}.`,
      evidence: files,
      fixes: command ? [{ command: 'git status', why: 'See what is left to resolve.' }] : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'git merge a',
        output: 'CONFLICT (content): Merge conflict in a.c',
        files: { ...CLONE, '.git/MERGE_HEAD': '' },
        cause: 'git merge --continue',
        fix: 'git status',
      },
    ],
    quiet: [{ output: 'a.c:3: CONFLICT (content) is not a type' }],
  },
};
