import type { GitRepository, PatternRule } from '@aic/plugin-sdk';
import { listOf } from '../advice/prose.ts';
import { findOption } from '../advice/words.ts';
import { CLONE } from './example-repository.ts';

export function mainRemote({ remotes }: GitRepository): string | undefined {
  return remotes.length === 1 ? remotes[0] : remotes.find((name) => name === 'origin');
}

export const noUpstream: PatternRule = {
  id: 'git.no-upstream',
  programs: ['git'],
  pattern: /^fatal: The current branch (\S+) has no upstream branch/,
  explain({ first: branch }, { command, machine, replace, retryAfter, sh }) {
    const git = machine.git();
    const cause = `The branch \`${branch}\` has no upstream, so git does not know where to push it.`;
    if (git?.branch !== branch) return { cause };
    const [given] = command?.operands ?? [];
    const remotes = given ? [] : [mainRemote(git) ?? git.remotes].flat();
    const why = 'Push it, and remember where to.';
    const named = findOption(command, /^(?:-u|--set-upstream)$/)
      ? sh`${given} ${branch}`
      : sh`--set-upstream ${given} ${branch}`;
    if (given) return { cause, fixes: [{ command: replace(given, named), why }] };
    const fixes = remotes.map((remote) => ({
      command: command
        ? replace(command, sh`${command} --set-upstream ${remote} ${branch}`)
        : retryAfter(sh`git push --set-upstream ${remote} ${branch}`),
      why,
    }));
    return { cause, fixes };
  },
  examples: {
    fires: [
      {
        command: 'git push -q',
        output: 'fatal: The current branch main has no upstream branch.',
        files: CLONE,
        fix: 'git push -q --set-upstream origin main',
      },
    ],
    quiet: [{ output: 'remote: fatal: The current branch main has no upstream branch.' }],
  },
};

export const pushBehind: PatternRule = {
  id: 'git.push-behind',
  programs: ['git'],
  pattern: /^ ! \[rejected\] +(\S+) -> (\S+) \((fetch first|non-fast-forward)\)/,
  explain({ first: source, second: target, third: reason }, { command, machine, retryAfter, search, sh }) {
    const git = machine.git();
    const evidence = search(/^error: failed to push/);
    const cause = `The push was rejected because the remote's \`${target}\` has commits that \`${source}\` lacks.`;
    if (!git || !command) return { cause, evidence };
    if (source !== git.branch && source !== 'HEAD')
      return { cause: `${cause} \`${source}\` is not the branch that is checked out.`, evidence };

    const remote = command.operands[0]?.value ?? mainRemote(git);
    const lastMove =
      machine
        .read(`${git.gitDir}/logs/refs/heads/${git.branch ?? ''}`)
        ?.trimEnd()
        .split('\n')
        .at(-1) ?? '';
    // Pulling would bring back the very commits that the user has just rewritten.
    if (reason === 'non-fast-forward' && /\t(?:commit \(amend\)|rebase|reset)/.test(lastMove))
      return {
        cause: `The push was rejected as non-fast-forward: \`${source}\` was rewritten by an amend, rebase or reset, and the remote still has the old commits. If they should go, push with --force-with-lease.`,
        evidence,
        fixes: [
          {
            command: sh`git log --oneline --left-right ${`HEAD...${remote ?? ''}/${target}`}`,
            why: 'See what only one side has.',
          },
        ],
      };
    const from = command.operands.length > 0 ? sh` ${remote} ${target}` : '';
    const pull =
      from === undefined
        ? undefined
        : sh`${{ start: command.start, end: (command.verb?.start ?? 1) - 1 }} pull --rebase --autostash`?.concat(from);
    return {
      cause,
      evidence,
      fixes: [{ command: retryAfter(pull), why: 'Put your commits on top of theirs, then push.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'git push',
        output: ' ! [rejected]        main -> main (fetch first)',
        files: CLONE,
        fix: 'git pull --rebase --autostash && git push',
      },
      {
        command: 'git push',
        output: ' ! [rejected] main -> main (non-fast-forward)',
        files: { ...CLONE, '.git/logs/refs/heads/main': 'a b\tcommit (amend): x\n' },
        fix: 'git log --oneline --left-right HEAD...origin/main',
      },
    ],
    quiet: [{ output: ' ! [remote rejected] main -> main (pre-receive hook declined)' }],
  },
};

export const pushDeclined: PatternRule = {
  id: 'git.push-declined',
  programs: ['git'],
  pattern: /^ ! \[remote rejected\] +\S+ -> (\S+) \((.+)\)/,
  explain({ first: branch, second: reason }, { search }) {
    const said = search(/^remote: +(?:error: )?(.*\w.*)/).filter(
      ({ first }) => !/^(?:Resolving|Counting|Compressing|Enumerating|Total|hook declined)/.test(first),
    );
    const quoted = said[0] ? ` It said: ${said[0].first}` : '';
    return { cause: `The server refused the push to \`${branch}\` (${reason}).${quoted}`, evidence: said };
  },
  examples: {
    fires: [
      {
        command: 'git push',
        output: 'remote: no ticket id\n ! [remote rejected] main -> main (pre-receive hook declined)',
        cause: 'no ticket id',
      },
    ],
    quiet: [{ output: ' ! [rejected] main -> main (fetch first)' }],
  },
};

export const nowhereToPush: PatternRule = {
  id: 'git.nowhere-to-push',
  programs: ['git'],
  pattern:
    /^fatal: (No configured push destination|You are not currently on a branch|The upstream branch of your current branch does not match)/,
  explain({ first }, { command, machine, replace, sh }) {
    const git = machine.git();
    if (first.startsWith('You'))
      return {
        cause: 'HEAD is detached, so there is no branch to push. `git switch -c NAME` puts these commits on one.',
      };
    if (!git || !command) return undefined;
    if (git.remotes.length === 0)
      return { cause: 'This repository has no remote to push to. `git remote add origin URL` adds one.' };
    const cause = first.startsWith('No')
      ? `There is no remote named origin, only ${listOf(git.remotes)}.`
      : `\`${git.branch ?? 'HEAD'}\` has an upstream of another name, so git does not know which of the two to push to.`;
    const push =
      command.operands.length === 0 ? sh`${command} --set-upstream ${mainRemote(git)} ${git.branch}` : undefined;
    return { cause, fixes: [{ command: replace(command, push), why: 'Push it under its own name.' }] };
  },
  examples: {
    fires: [
      {
        command: 'git push',
        output: 'fatal: The upstream branch of your current branch does not match',
        files: CLONE,
        fix: 'git push --set-upstream origin main',
      },
    ],
    quiet: [{ command: null }],
  },
};

export const httpsLogin: PatternRule = {
  id: 'git.login-failed',
  programs: ['git'],
  pattern:
    /^fatal: (Authentication failed|could not read (?:Username|Password)) for '(?:https?:\/\/)(?:[^@/']*@)?([^/']+)/,
  explain: ({ first, second: host }, { search }) => ({
    cause: first.startsWith('Auth')
      ? `Authentication failed: ${host} refused the credentials that git sent. Most hosts take an access token, not the account's password.`
      : `${host} asks for a login, and git has neither stored credentials nor a terminal to ask on. A mistyped or private repository also looks like this.`,
    evidence: search(/^remote: /),
  }),
  examples: {
    fires: [
      {
        command: 'git pull',
        output: "fatal: Authentication failed for 'https://example.com/a.git/'",
        cause: 'example.com refused',
      },
    ],
    quiet: [{ output: "fatal: repository 'https://example.com/a.git/' not found" }],
  },
};
