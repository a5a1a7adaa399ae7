import { existsSync } from 'node:fs';
import type { Call } from '../call.ts';
import { gitObject } from '../checks/git.ts';
import { operandsOf } from '../checks/targets.ts';
import { hardenedGit } from '../git-hardening.ts';
import type { Family } from '../rule.ts';
import { GIT_READERS } from './git-readers.ts';

const LOSES_WORK = 'discards work that is not committed';

export const git: Family = {
  programs: [
    {
      names: 'git',
      does: 'only reads the repository',
      leading: '-P -C=folder --no-pager --no-optional-locks --literal-pathspecs',
      kinds: { object: gitObject, key: /^[\w-]+\.\S+$/, ref: /^(?!(?:expire|delete|drop|write)$)/ },
      // The first two keep a partial clone from fetching, and the last is what filters are set to.
      env: { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', AIC_EMPTY: '' },
      safe: GIT_READERS.map((reader) => ({ start: hardenedGit(), ...reader })),
      dangerous: [
        { verbs: 'reset', when: '--hard', does: LOSES_WORK },
        { verbs: 'clean', does: 'deletes files that are not in the repository' },
        {
          verbs: 'checkout|switch|checkout-index|rm, worktree remove, submodule deinit',
          when: '-f --force --discard-changes',
          does: LOSES_WORK,
        },
        { verbs: 'checkout', applies: namesPaths, does: LOSES_WORK },
        { verbs: 'restore', matching: /^(?!.*(?:--staged|-S)\b)|--worktree|-S?W/, does: LOSES_WORK },
        {
          verbs: 'push',
          when: '-fd --force --force-with-lease --delete --mirror --prune',
          does: "overwrites or deletes the remote's history",
        },
        { verbs: 'push', matching: /(?:^| )[+:]\S/, does: "overwrites or deletes the remote's history" },
        { verbs: 'branch', when: '-Df --force', does: 'drops commits that may be on no other branch' },
        {
          verbs:
            'stash drop|clear, reflog expire|delete|drop, prune|filter-branch|filter-repo, remote|worktree|lfs prune',
          does: 'destroys history',
        },
        { verbs: 'gc', when: '--prune', does: 'destroys history' },
        { verbs: 'update-ref', when: '-d', does: 'destroys history' },
        {
          verbs: 'credential|credential-store|credential-cache|credential-osxkeychain',
          does: 'prints stored passwords',
        },
      ],
      confirm: [
        { verbs: 'fetch|pull|push|clone|ls-remote|remote|lfs', does: 'talks to a remote or changes one' },
        { verbs: 'submodule|bisect|rebase', does: 'changes the repository and may run commands', runs: true },
        {
          verbs: 'commit|rm|branch|tag|checkout|switch|restore|reset',
          does: 'changes the repository and runs its hooks',
          blind: true,
        },
        {
          verbs:
            'add|mv|stash|merge|cherry-pick|revert|am|apply|init|config|worktree|gc|repack|maintenance|notes|symbolic-ref|update-ref|update-index|sparse-checkout|format-patch|archive|bundle',
          does: 'changes the repository or writes files',
        },
      ],
      instead: 'Use a listed reader, such as git status, log, diff, show or blame, with no -c before it.',
    },
  ],
  examples: {
    safe: `
      git -C app log -5
      git branch
      git branch --list 'fix/*'
      git config user.name
      git diff main...HEAD -- . ':!.env'
      git show HEAD:README.md
      git clean -nd`,
    confirm: `
      git commit -m 'rm -rf is gone'
      git branch topic
      git tag v1
      git config user.name kim
      git checkout main
      git restore --staged a.txt
      git push --set-upstream origin x
      git diff --no-index /etc /tmp`,
    dangerous: `
      git reset --hard
      git -c a=b push -f
      git clean -fd
      git checkout -- a.txt
      git show HEAD:.env
      git log -p -- '*.key'`,
    unknown: `
      git -c core.pager=./x log
      git -c core.hooksPath=x commit
      git diff --output=x
      git frobnicate`,
  },
};

function namesPaths(args: string[], call: Call): boolean {
  if (args.includes('--')) return args.at(-1) !== '--';
  return (
    !args.some((word) => /^-[bBt]$/.test(word)) &&
    operandsOf(args).some((word) => word.includes('.') && existsSync(call.absolute(word)))
  );
}
