import type { PatternRule } from '@aic/plugin-sdk';
import { argumentFor, findOption } from '../advice/words.ts';
import { CLONE } from './example-repository.ts';

export const nameTaken: PatternRule = {
  id: 'git.name-taken',
  programs: ['git'],
  pattern: /^fatal: [Aa] (branch) named '(.+)' already exists|^(?:error|fatal): (remote) (\S+) already exists/,
  explain({ first: kind, second: name }, { command, replace }) {
    const cause = `A ${kind} named \`${name}\` already exists.`;
    if (kind === 'remote')
      return {
        cause,
        fixes: [
          {
            command: command?.operands.length === 3 ? replace(argumentFor(command, 'add'), 'set-url') : undefined,
            why: 'Point it at this address instead.',
          },
        ],
      };
    const create =
      command?.operands.length === 1 || command?.args.at(-1)?.value === name
        ? findOption(command, /^(?:-[bc]|--create)$/)
        : undefined;
    return { cause, fixes: [{ command: replace(create, ''), why: 'Switch to it.' }] };
  },
  examples: {
    fires: [
      { command: 'git checkout -b a', output: "fatal: a branch named 'a' already exists", fix: 'git checkout a' },
    ],
    quiet: [{ output: "fatal: destination path 'a' already exists and is not an empty directory." }],
  },
};

export const unmergedBranch: PatternRule = {
  id: 'git.unmerged-branch',
  programs: ['git'],
  pattern: /^error: [Tt]he branch '(.+)' is not fully merged/,
  explain: ({ first: name }, { machine, sh }) => ({
    cause: `The branch \`${name}\` is not fully merged: it has commits that would be lost with it. \`git branch -D\` deletes it all the same.`,
    fixes: machine.git()?.branches.includes(name)
      ? [{ command: sh`git log --oneline ${`HEAD..${name}`}`, why: 'See those commits.' }]
      : [],
  }),
  examples: {
    fires: [
      {
        command: 'git branch -d feature',
        output: "error: The branch 'feature' is not fully merged.",
        files: CLONE,
        fix: 'git log --oneline HEAD..feature',
      },
    ],
    quiet: [{ output: "error: Cannot delete branch 'feature' checked out at '/a'" }],
  },
};

export const notABranch: PatternRule = {
  id: 'git.not-a-branch',
  programs: ['git'],
  pattern: /^fatal: a branch is expected, got (tag|commit|remote branch) '(.+)'/,
  explain({ first: kind, second: name }, { command, machine, replace, sh }) {
    const hasOwn = machine.git()?.branches.includes(name.replace(/^[^/]+\//, ''));
    const line = kind === 'remote branch' && !hasOwn ? sh`${command?.verb} --track` : sh`${command?.verb} --detach`;
    return {
      cause: `\`${name}\` is a ${kind}, and \`git switch\` takes a local branch.`,
      fixes: [{ command: replace(command?.verb, line), why: 'Check it out all the same.' }],
    };
  },
  examples: {
    fires: [
      { command: 'git switch v1', output: "fatal: a branch is expected, got tag 'v1'", fix: 'git switch --detach v1' },
      {
        command: 'git switch origin/a',
        output: "fatal: a branch is expected, got remote branch 'origin/a'",
        fix: 'git switch --track origin/a',
      },
    ],
    quiet: [{ output: 'fatal: missing branch or commit argument' }],
  },
};

export const ignoredPath: PatternRule = {
  id: 'git.ignored-path',
  programs: ['git'],
  pattern: /^The following paths are ignored by one of your \.gitignore files/,
  explain({ line }, { lines, machine, sh }) {
    const named = lines.find((other) => other.line === line + 1);
    if (!named || !machine.stat(named.text)) return undefined;
    return {
      // Forcing it in is not offered, since what is ignored is often a secret.
      cause: `\`${named.text}\` is ignored by a .gitignore file, so git adds it only with -f.`,
      evidence: [named],
      fixes: [{ command: sh`git check-ignore -v ${named.text}`, why: 'See which line ignores it.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'git add a.log',
        output: 'The following paths are ignored by one of your .gitignore files:\na.log',
        files: { 'a.log': '' },
        fix: 'git check-ignore -v a.log',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const folderRemoval: PatternRule = {
  id: 'git.folder-removal',
  programs: ['git'],
  pattern: /^fatal: not removing '(.+)' recursively without -r/,
  explain({ first: folder }, { command, replace, sh }) {
    const cached = findOption(command, /^--cached$/);
    return {
      cause: `\`${folder}\` is a folder, and git removes one only with -r.`,
      fixes: [{ command: replace(cached, sh`-r ${cached}`), why: 'Stop tracking all that it holds. The files stay.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'git rm --cached dist',
        output: "fatal: not removing 'dist' recursively without -r",
        fix: 'git rm -r --cached dist',
      },
      { command: 'git rm dist', output: "fatal: not removing 'dist' recursively without -r" },
    ],
    quiet: [{ output: "fatal: pathspec 'dist' did not match any files" }],
  },
};

export const spacedBranch: PatternRule = {
  id: 'git.spaced-branch',
  programs: ['git'],
  pattern:
    /^fatal: (?:'.* .*' is not a valid branch name|Cannot update paths and switch to branch|only one reference expected)/,
  explain(_, { command, machine, replace, sh }) {
    const create = findOption(command, /^-[bc]$/) ?? (command?.verb?.value === 'branch' ? command.verb : undefined);
    const words = command?.args.filter(({ start }) => create && start > create.start) ?? [];
    const [first, ...others] = words;
    const branches = machine.git()?.branches ?? [];
    // After the name may come the branch or the files to start from.
    const isProse = others.every(
      ({ value }) => /^\w+$/.test(value) && !branches.includes(value) && !machine.stat(value),
    );
    const name = words.flatMap(({ value }) => value.trim().split(/ +/)).join('-');
    if (!first || !isProse || !/^\w[\w/-]*$/.test(name)) return undefined;
    return {
      cause: "A branch's name cannot hold spaces.",
      fixes: [{ command: replace({ start: first.start, end: command?.end ?? 0 }, sh`${name}`), why: 'Use hyphens.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'git switch -c "fix login"',
        output: "fatal: 'fix login' is not a valid branch name",
        fix: 'git switch -c fix-login',
      },
      {
        command: 'git checkout -b my new ui',
        output: "fatal: Cannot update paths and switch to branch 'my' at the same time.",
        fix: 'git checkout -b my-new-ui',
      },
    ],
    quiet: [{ command: 'git switch -c "fix: login"' }],
  },
};

export const doubledClone: PatternRule = {
  id: 'git.doubled-clone',
  programs: ['git'],
  pattern: /^fatal: Too many arguments/,
  explain(_, { command, replace }) {
    const [git, clone] = command?.operands ?? [];
    if (command?.verb?.value !== 'clone' || git?.value !== 'git' || clone?.value !== 'clone') return undefined;
    return {
      cause: '`git clone` is in the line twice.',
      fixes: [{ command: replace({ start: git.start, end: clone.end }, ''), why: 'Leave one out.' }],
    };
  },
  examples: {
    fires: [
      { command: 'git clone git clone ../a.git', output: 'fatal: Too many arguments.', fix: 'git clone ../a.git' },
    ],
    quiet: [{ command: 'git clone a b c' }],
  },
};
