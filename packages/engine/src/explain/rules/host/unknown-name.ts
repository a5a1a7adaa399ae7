import type { Machine, PatternRule } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { argumentFor } from '../advice/words.ts';

const USERS = { read: () => 'root:x:0:0\nwww-data:x:33:33\n' };

function namesIn(machine: Machine, table: string): string[] {
  return (machine.read(table) ?? '').split('\n').flatMap((row) => /^ *([\w.@-]+):/.exec(row)?.[1] ?? []);
}

export const unknownAccount: PatternRule = {
  id: 'host.unknown-account',
  pattern: [
    /^(?:ch(?:own|grp)|install|sudo): (?:invalid|unknown) (user|group):? ['‘]?([\w.:-]+)/,
    /^(?:su|runuser|user(?:mod|add)|passwd|gpasswd): (user|group) '?([\w.-]+)'? does not exist/,
  ],
  explain({ first: kind, second: given }, failure) {
    const { command, local, machine, nearest } = failure;
    if (!local) return undefined;
    // chown repeats the whole of `user:group`.
    const name = given.split(':').at(kind === 'user' ? 0 : -1) ?? '';
    const accounts = namesIn(machine, kind === 'user' ? '/etc/passwd' : '/etc/group');
    if (accounts.includes(name)) return undefined;
    const near = nearest(name, accounts);
    const mended = near.map((account) => given.replaceAll(name, account));
    return {
      cause: `This machine has no ${kind} \`${name}\`.${nearestOrAll(near)}`,
      // A guess must not hand out a group's rights, or act as another user.
      fixes: /^ch(?:own|grp)$/.test(command?.program ?? '')
        ? guessFixes(failure, argumentFor(command, given), mended)
        : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'chown www-dta: a',
        output: 'chown: invalid user: ‘www-dta:’',
        machine: USERS,
        fix: 'chown www-data: a',
      },
      { command: 'su www-dta', output: 'su: user www-dta does not exist', machine: USERS, cause: '`www-data`' },
    ],
    quiet: [{ output: 'chown: invalid user: ‘www-data:’' }],
  },
};

export const unknownInterface: PatternRule = {
  id: 'host.unknown-interface',
  pattern: /^Device "(.+)" does not exist|^Cannot find device "(.+)"|^tcpdump: (\S+): No such device/,
  explain({ first: name }, failure) {
    const { command, local, machine, nearest } = failure;
    // Those of another namespace are not the ones that can be read here.
    if (!local || command?.args.some(({ value }) => /^(?:-n|-?netns)$/.test(value))) return undefined;
    const names = namesIn(machine, '/proc/net/dev');
    if (names.length === 0 || names.includes(name)) return undefined;
    const near = nearest(name, names);
    return {
      cause: `This machine has no network interface \`${name}\`.${nearestOrAll(near, names)}`,
      fixes: command?.args.some(({ value }) => value === 'show')
        ? guessFixes(failure, argumentFor(command, name), near)
        : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'ip link show eht0',
        output: 'Device "eht0" does not exist.',
        machine: { read: () => '    lo: 1 2\n  eth0: 3 4\n' },
        fix: 'ip link show eth0',
      },
    ],
    quiet: [{ command: 'ip -n blue link show eht0' }],
  },
};
