import { dirname } from 'node:path';
import type { Access, Failure, PatternRule, ProposedFix, Refusal } from '@aic/plugin-sdk';
import { asRoot, sudoFix } from '../advice/as-root.ts';
import { namedPaths, type NamedPath } from '../advice/named-paths.ts';
import { octal } from '../advice/prose.ts';
import { aRefusal } from './example-refusal.ts';
import { isOutput } from './outputs.ts';

const LETTERS = { read: 'r', write: 'w', run: 'x' };

export const permissionDenied: PatternRule = {
  id: 'path.permission-denied',
  pattern: /permission denied(?! \(publickey|, please)|EACCES|can't cd to/i,
  explain({ text }, failure) {
    const { command, local, machine, retryAfter, sh } = failure;
    for (const named of namedPaths(failure, text)) {
      const refusal = refusalOf(failure, named, text);
      // That this user may not write to /usr says nothing of a log from elsewhere.
      if (!refusal || (!local && !refusal.path.startsWith(machine.cwd))) continue;
      const { path, kind, lacks, owner, group, mode } = refusal;
      const action = { read: 'read', write: 'write to', run: kind === 'folder' ? 'enter' : 'run' }[lacks];
      const cause = `Permission denied on \`${named.path}\`: ${machine.user()} may not ${action} ${path}, which belongs to ${owner}:${group} with mode ${octal(mode)}.`;
      if (refusal.uid !== machine.uid) {
        // The shell opens a redirection before sudo starts.
        const sudoHelps = command?.args.some((word) => word === named.word) && command.program !== 'cd';
        const tee = teeFix(failure, named);
        if (tee && command?.elevated)
          return { cause: `${cause} The shell opens the file, so sudo does not cover it.`, fixes: [tee] };
        return { cause, fixes: sudoHelps ? sudoFix(failure) : tee ? [tee] : [] };
      }
      const letters = kind === 'folder' && lacks !== 'write' ? 'rx' : LETTERS[lacks];
      const chmod = text.includes('remove') ? undefined : retryAfter(sh`chmod u+${letters} ${path}`);
      return { cause, fixes: [{ command: chmod, why: 'It is yours: give yourself the right.' }] };
    }
    return undefined;
  },
  examples: {
    fires: [
      {
        command: 'cat /srv/a/b',
        output: 'cat: /srv/a/b: Permission denied',
        machine: {
          uid: 7,
          refusal: () => aRefusal('/srv/a', { lacks: 'run', mode: 0o600, uid: 7, owner: 'kim', group: 'ops' }),
        },
        cause: 'may not enter /srv/a, which belongs to kim:ops with mode 600',
        fix: 'chmod u+rx /srv/a && cat /srv/a/b',
      },
      {
        command: 'sudo echo a >> /etc/b',
        output: 'bash: /etc/b: Permission denied',
        programs: ['sudo'],
        machine: {
          uid: 7,
          refusal: () => aRefusal('/etc'),
        },
        cause: 'sudo does not cover it',
        fix: 'sudo echo a | sudo tee -a /etc/b >/dev/null',
      },
    ],
    quiet: [{ machine: { refusal: () => undefined } }, { output: 'kim@example.com: Permission denied (publickey).' }],
  },
};

/** For `echo a > /etc/b`. */
function teeFix(failure: Failure, { word }: NamedPath): ProposedFix | undefined {
  const { command, replace, sh } = failure;
  if (!command || !word || command.redirects.length !== 1 || command.redirects[0] !== word) return undefined;
  const operator = sh`${{ start: command.end, end: word.start }}`?.trim();
  if (operator !== '>' && operator !== '>>') return undefined;
  const tee = asRoot(failure, operator === '>' ? sh`tee ${word}` : sh`tee -a ${word}`);
  return {
    command: replace({ start: command.end, end: word.end }, tee && ` | ${tee} >/dev/null`),
    why: 'Have a program that runs as root open the file.',
  };
}

function refusalOf(failure: Failure, { path, word }: NamedPath, message: string): Refusal | undefined {
  const { command, machine } = failure;
  if (/remove|unlink|rename|move/.test(message)) return machine.refusal(dirname(path), 'write');
  let needs: Access[] = ['read', 'write'];
  if (command?.program === 'cd' || (word && word === command?.name)) needs = ['run'];
  else if ((word && isOutput(failure, word)) || /create|mkdir|writ|touch/.test(message)) needs = ['write'];
  // A word that is no file at all must not be blamed on the working folder.
  else if (!machine.stat(path) && !/[./]/.test(path)) needs = ['read'];
  return needs.map((access) => machine.refusal(path, access)).find(Boolean);
}

export const needsRoot: PatternRule = {
  id: 'shell.needs-root',
  pattern:
    /are you root\?|^E: Could not open lock file .*Permission denied|(?:must|need to) be (?:run as |the )?(?:root|superuser)|requires? (?:superuser|root) privilege|run with superuser privileges|only root (?:can|may)|Interactive authentication required|^chown: changing ownership .*Operation not permitted/i,
  explain: (_, failure) =>
    failure.command && !failure.command.elevated && failure.machine.uid !== 0
      ? {
          cause: `\`${failure.command.program}\` needs root for this, and it ran as ${failure.machine.user()}.`,
          fixes: sudoFix(failure),
        }
      : undefined,
  examples: {
    fires: [
      {
        command: 'apt install jq',
        output: 'E: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), are you root?',
        programs: ['sudo'],
        machine: { uid: 7 },
        fix: 'sudo apt install jq',
      },
    ],
    quiet: [{ machine: { uid: 0 } }],
  },
};
