import type { PatternRule } from '@aic/plugin-sdk';
import { guessFixes, losesData } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor } from '../advice/words.ts';
import { CLONE } from './example-repository.ts';

export const unknownRemote: PatternRule = {
  id: 'git.unknown-remote',
  programs: ['git'],
  pattern: /^fatal: '(\w[\w./-]*)' does not appear to be a git repository|^(?:error|fatal): No such remote:? '(.+)'/,
  explain({ first: name }, failure) {
    const { command, machine, nearest, replace, sh } = failure;
    const git = command && machine.git();
    const word = argumentFor(command, name);
    if (!git || git.remotes.includes(name) || !word || name.includes('.git')) return undefined;
    const [remote = '', ...rest] = name.split('/');
    if (rest.length > 0) {
      if (!git.remotes.includes(remote) || command.operands.length > 1) return undefined;
      return {
        cause: `git took \`${name}\` for a remote. Here the remote and the branch are two words.`,
        fixes: [
          {
            command: losesData(failure, word, remote) ? undefined : replace(word, sh`${remote} ${rest.join('/')}`),
            why: 'Part them with a space.',
          },
        ],
      };
    }
    if (git.remotes.length === 0)
      return {
        cause: `There is no remote \`${name}\`: this repository has none. \`git remote add ${name} URL\` adds it.`,
      };
    if (git.branches.includes(name) && git.remotes.length === 1 && command.operands.length === 1)
      return {
        cause: `\`${name}\` is a branch, and the remote's name must come before it.`,
        fixes: [{ command: replace(word, sh`${git.remotes} ${word}`), why: 'Name the remote.' }],
      };
    const near = nearest(name, git.remotes);
    return {
      cause: `There is no remote \`${name}\`.${nearestOrAll(near, git.remotes)}`,
      fixes: guessFixes(failure, word, near),
    };
  },
  examples: {
    fires: [
      {
        command: 'git push orign main',
        output: "fatal: 'orign' does not appear to be a git repository",
        files: CLONE,
        fix: 'git push origin main',
      },
      {
        command: 'git pull main',
        output: "fatal: 'main' does not appear to be a git repository",
        files: CLONE,
        fix: 'git pull origin main',
      },
    ],
    quiet: [{ command: 'git push', output: "fatal: '/srv/a.git' does not appear to be a git repository" }],
  },
};
