import { relative, resolve } from 'node:path';
import type { PatternRule } from '@aic/plugin-sdk';
import { listOf } from '../advice/prose.ts';
import { wrongFolder } from '../advice/wrong-folder.ts';
import { CLONE } from './example-repository.ts';

export const notARepository: PatternRule = {
  id: 'git.not-a-repository',
  programs: ['git'],
  pattern: /^fatal: not a git repository \(or any/,
  explain: (_, failure) =>
    failure.command && !failure.machine.git()
      ? wrongFolder(failure, `${failure.machine.cwd} is not a git repository, nor inside one.`, '.git')
      : undefined,
  examples: {
    fires: [
      {
        command: 'git log',
        output: 'fatal: not a git repository (or any of the parent directories): .git',
        files: { 'app/.git/': '' },
        fix: 'cd app && git log',
      },
    ],
    quiet: [{ files: CLONE }],
  },
};

export const noIdentity: PatternRule = {
  id: 'git.no-identity',
  programs: ['git'],
  pattern: /^fatal: (?:unable to auto-detect email address|empty ident name|no (?:email|name) was given)/,
  explain: (_, { search }) => ({
    cause:
      'git has no identity to put on the commit. Set yours with `git config --global user.name NAME` and `git config --global user.email ADDRESS`.',
    evidence: search(/identity unknown|Please tell me who you are/),
  }),
  examples: {
    fires: [
      {
        command: 'git commit',
        output: "Author identity unknown\nfatal: unable to auto-detect email address (got 'a@b.(none)')",
        cause: 'user.email',
      },
    ],
    quiet: [{ output: 'error: gpg failed to sign the data' }],
  },
};

export const dubiousOwnership: PatternRule = {
  id: 'git.dubious-ownership',
  programs: ['git'],
  pattern: /^fatal: (?:detected dubious ownership in repository at|unsafe repository) \(?'(.+)'/,
  explain({ first: root }, { machine, retryAfter, sh }) {
    const facts = machine.git()?.root === root ? machine.stat(root) : undefined;
    if (!facts)
      return {
        cause: `The repository at ${root} belongs to another user, and git trusts such a one only if safe.directory lists it.`,
      };
    return {
      cause: `git distrusts the ownership of ${root}: it belongs to ${facts.owner}, and its hooks and config would run as ${machine.user()}.`,
      fixes: [
        {
          command: retryAfter(sh`git config --global --add safe.directory ${root}`),
          why: `Do this only if you trust ${facts.owner}.`,
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'git log',
        output: "fatal: detected dubious ownership in repository at '/elsewhere'",
        files: CLONE,
        cause: 'another user',
      },
    ],
    quiet: [{ output: 'fatal: bad object HEAD' }],
  },
};

export const lockFile: PatternRule = {
  id: 'git.lock-file',
  programs: ['git'],
  pattern: /^(?:fatal|error): .*Unable to create '(.+\.lock)': File exists/,
  async explain({ first }, { command, machine, retryAfter, sh }) {
    const git = command && machine.git();
    const lock = resolve(machine.cwd, first);
    if (!git || !lock.startsWith(`${git.gitDir}/`)) return undefined;
    const path = relative(machine.cwd, lock);
    if (!machine.stat(lock))
      return { cause: `Another git held the lock \`${path}\`, and has let go of it since. Try again.` };
    const processes = await machine.processes();
    const holder = processes?.find(
      ({ name, cwd }) => name === 'git' && `${cwd ?? git.root}/`.startsWith(`${git.root}/`),
    );
    if (holder)
      return {
        cause: `\`${path}\` is locked, and git (pid ${holder.pid}) is still running here, perhaps waiting on an editor. Let it finish.`,
      };
    if (!processes) return { cause: `\`${path}\` exists: another git is running here, or one crashed and left it.` };
    return {
      cause: `The lock \`${path}\` is stale: no git process is running in this repository.`,
      fixes: [{ command: retryAfter(sh`rm ${path}`), why: 'Remove the leftover lock.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'git add .',
        output: "fatal: Unable to create '.git/index.lock': File exists.",
        files: { ...CLONE, '.git/index.lock': '' },
        machine: { processes: () => Promise.resolve([]) },
        fix: 'rm .git/index.lock && git add .',
      },
    ],
    quiet: [{ output: "fatal: Unable to create '.git/../yarn.lock': File exists." }],
  },
};

export const nothingStaged: PatternRule = {
  id: 'git.nothing-staged',
  programs: ['git'],
  pattern: /^(no changes added to commit|nothing added to commit but untracked files present|nothing to commit)/,
  explain({ first }, { command, replace, search, sh }) {
    if (command?.verb?.value !== 'commit' || search(/^(?:error|fatal): /).length > 0) return undefined;
    if (first === 'nothing to commit') return { cause: 'There is nothing to commit: the working tree is clean.' };
    const files = search(/^(?:\t| {4,})(?:\w+: +)?(\S.*)/);
    const cause = `Nothing is staged for the commit. \`git add\` has not been run on ${listOf(files.map((file) => file.first)) || 'any file'}.`;
    // Untracked files may be secrets or build output, so which to add is the user's choice.
    const all = first.startsWith('no changes') && command.operands.length === 0 ? sh`${command.verb} -a` : undefined;
    return {
      cause,
      evidence: files,
      fixes: [{ command: replace(command.verb, all), why: 'Commit every change to tracked files.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'git commit -m x',
        output: '\tmodified:   a.c\nno changes added to commit (use "git add")',
        cause: 'a.c',
        fix: 'git commit -a -m x',
      },
    ],
    quiet: [{ command: 'git stash pop' }],
  },
};
