import type { ErrorRule, PatternRule } from '@aic/plugin-sdk';
import { nearPaths } from '../advice/near-paths.ts';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll, octal } from '../advice/prose.ts';
import { argumentFor, findOption, optionValue } from '../advice/words.ts';

const programs = ['ssh', 'scp', 'sftp', 'ssh-add', 'ssh-keygen', 'rsync'];

const openToOthers: PatternRule = {
  id: 'ssh.open-to-others',
  programs,
  pattern: /^Permissions \d+ for '(.+)' are too open|^Bad owner or permissions on (.+)/,
  explain({ first: path, text }, { machine, retryAfter, search, sh }) {
    const file = machine.stat(path);
    const isKey = text.startsWith('Permissions');
    // With another key the login may have worked, and the failure is then the remote command's.
    if (isKey && search(/Permission denied|bad permissions|key will be ignored/).length === 0) return undefined;
    if (file?.kind !== 'file' || (file.mode & (isKey ? 0o077 : 0o022)) === 0 || file.uid !== machine.uid)
      return undefined;
    if (isKey ? !machine.read(path, 64)?.includes('PRIVATE KEY') : !path.includes('.ssh/')) return undefined;
    return {
      cause: `ssh ignores ${path} because its permissions, ${octal(file.mode)}, are too open: others can ${isKey ? 'read' : 'change'} it.`,
      fixes: [{ command: retryAfter(sh`chmod 600 ${path}`), why: 'Keep it to yourself.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'ssh -i k a',
        output: "Permissions 0644 for 'k' are too open.\na: Permission denied (publickey).",
        files: { k: 'BEGIN PRIVATE KEY' },
        fix: 'chmod 600 k && ssh -i k a',
      },
    ],
    quiet: [{ files: { k: 'ssh-ed25519 AAAA' } }],
  },
};

const keyRefused: PatternRule = {
  id: 'ssh.key-refused',
  programs,
  pattern: /^(?:(\S+): )?Permission denied \((publickey[\w,-]*)\)/,
  explain({ first, second }, failure) {
    const { command, local, machine, search } = failure;
    const refused = `${second === '' ? 'The server' : first} refused the SSH login (publickey)`;
    const [missing] = search(/^Warning: Identity file (.+) not accessible/);
    if (missing && local) {
      const near = nearPaths(failure, missing.first).filter((path) => !path.endsWith('.pub'));
      return {
        cause: `${refused}: the key ${missing.first} does not exist.${nearestOrAll(near)}`,
        evidence: [missing],
        fixes: guessFixes(failure, argumentFor(command, missing.first), near),
      };
    }
    const given = optionValue(command, /^-i$/);
    const secretHalf = given?.value.endsWith('.pub') ? given.value.slice(0, -'.pub'.length) : undefined;
    if (secretHalf !== undefined && machine.stat(secretHalf))
      return {
        cause: `${refused}: -i takes the private key, not the .pub file.`,
        fixes: guessFixes(failure, given, [secretHalf]),
      };
    const hasNone =
      local &&
      !given &&
      !machine.variable('SSH_AUTH_SOCK') &&
      !machine.list(`${machine.home}/.ssh`).some((name) => /^(?:id_|config$)/.test(name));
    return {
      cause: `${refused}: ${hasNone ? 'there is no key in ~/.ssh and no agent to offer one' : 'it accepts none of the keys that were offered for that user'}.`,
    };
  },
  examples: {
    fires: [
      {
        command: 'git push',
        output: 'git@example.com: Permission denied (publickey).\nfatal: Could not read from remote repository.',
        cause: 'no key in ~/.ssh',
      },
      {
        command: 'ssh -i dpeloy a',
        output:
          'Warning: Identity file dpeloy not accessible: No such file or directory.\na: Permission denied (publickey).',
        files: { deploy: '' },
        fix: 'ssh -i deploy a',
      },
    ],
    quiet: [{ command: 'ssh a cat b', output: 'cat: b: Permission denied' }],
  },
};

/** No fix forgets or skips a host's key: the check is all that stands between the user and an impostor. */
const hostKey: PatternRule = {
  id: 'ssh.host-key',
  programs,
  pattern: /^Host key verification failed/,
  explain(_, { search }) {
    const [changed] = search(/^(?:\w+ )?[Hh]ost key for (\S+) has changed/);
    const [where] = search(/^Offending \w+ key in (\S+)/);
    if (!changed)
      return {
        cause:
          "The server's host key is not in known_hosts, and it was not accepted. Connect once from a terminal, and compare its fingerprint.",
      };
    return {
      cause: `The host key of ${changed.first} has changed${where ? ` from the one at ${where.first}` : ''}: the server was reinstalled, or something is posing as it. Confirm the new fingerprint with its owner before removing the old key.`,
      evidence: [changed, where],
    };
  },
  examples: {
    fires: [
      {
        command: 'ssh a',
        output: 'Host key for a has changed and you have requested strict checking.\nHost key verification failed.',
        cause: 'has changed',
      },
    ],
    quiet: [{ output: "Warning: Permanently added 'a' (ED25519) to the list of known hosts." }],
  },
};

const portSyntax: PatternRule = {
  id: 'ssh.port-syntax',
  programs: ['ssh', 'scp'],
  pattern:
    /^ssh: Could not resolve hostname ([\w.-]+):(\d+): |^(?:scp: stat local ")?(\d+)"?: No such file or directory|^ssh: connect to host \S+ port 22: /,
  explain({ first, second: port }, { command, machine, replace, sh }) {
    if (command?.program === 'scp') {
      const number = optionValue(command, /^-p$/);
      if (!number || !/^\d+$/.test(number.value) || machine.stat(number.value)) return undefined;
      return {
        cause: `scp takes the port with -P. Its -p keeps file times, so ${number.value} was read as a file.`,
        fixes: [{ command: replace(findOption(command, /^-p$/), '-P'), why: 'Use -P.' }],
      };
    }
    const word = command?.verb;
    if (!word?.value.endsWith(`${first}:${port}`)) return undefined;
    return {
      cause: `ssh took \`${first}:${port}\` for a host name. It takes the port with -p.`,
      fixes: [{ command: replace(word, sh`-p ${port} ${word.value.slice(0, -port.length - 1)}`), why: 'Use -p.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'ssh kim@a:22 ls',
        output: 'ssh: Could not resolve hostname a:22: Name or service not known',
        fix: 'ssh -p 22 kim@a ls',
      },
      {
        command: 'scp -p 2222 f a:',
        output: 'scp: stat local "2222": No such file or directory',
        fix: 'scp -P 2222 f a:',
      },
    ],
    quiet: [{ command: 'ssh a', output: 'ssh: connect to host a port 22: Connection timed out' }],
  },
};

export const rules: ErrorRule[] = [openToOthers, keyRefused, hostKey, portSyntax];
