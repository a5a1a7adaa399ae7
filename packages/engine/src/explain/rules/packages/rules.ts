import type { ErrorRule, PatternRule } from '@aic/plugin-sdk';
import { asRoot } from '../advice/as-root.ts';
import { nearestOrAll, processName } from '../advice/prose.ts';
import { toolSuggestions } from '../usage/suggestions.ts';

const APT = ['apt', 'apt-get', 'dpkg'];

const lockHeld: PatternRule = {
  id: 'packages.lock-held',
  programs: APT,
  pattern: /^E: Could not get lock (\S+?)\.? (?:It is held by process (\d+)|- open \(11)/,
  async explain({ first: lock, second: pid }, { local, machine, sh }) {
    const holder = local ? (await machine.processes())?.find((process) => String(process.pid) === pid) : undefined;
    const who = holder ? processName(holder) : pid === '' ? 'Another package manager' : `Process ${pid}`;
    return {
      cause: `${who} holds the lock ${lock}. Wait for it to finish: removing the lock can corrupt the package database.`,
      fixes: holder ? [{ command: sh`ps -o pid,etime,args -p ${pid}`, why: 'See how long it has run.' }] : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'apt install a',
        output: 'E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 7 (apt)',
        machine: { processes: () => Promise.resolve([{ pid: 7, name: 'apt' }]) },
        fix: 'ps -o pid,etime,args -p 7',
      },
    ],
    quiet: [{ output: 'E: Could not open lock file /var/lib/dpkg/lock-frontend - open (13: Permission denied)' }],
  },
};

const unknownPackage: PatternRule = {
  id: 'packages.unknown-package',
  programs: [...APT, 'dnf', 'yum', 'brew'],
  pattern:
    /^(?:E: Unable to locate package |Error: Unable to find a match: |No package (?=\S+ available)|Error: No (?:available formula|formulae or casks found)[^"]*(?:"|for ))([\w+@/][\w+@./-]*\w)/,
  explain({ first: name }, failure) {
    const { command, machine, retryAfter, sh } = failure;
    const isApt = APT.includes(command?.program ?? '');
    if (isApt && name.endsWith('.deb') && machine.stat(name))
      return {
        cause: `apt takes ${name} for a package's name. A file needs \`./\` before it.`,
        fixes: [
          {
            command: failure.rename(
              command?.operands.find(({ value }) => value === name),
              `./${name}`,
            ),
            why: 'Name the file.',
          },
        ],
      };
    if (isApt && !machine.list('/var/lib/apt/lists').some((file) => file.includes('_Packages')))
      return {
        cause: `apt cannot locate \`${name}\` because its package lists have not been downloaded.`,
        fixes: [{ command: retryAfter(asRoot(failure, 'apt-get update')), why: 'Download them first.' }],
      };
    const { names, evidence } = toolSuggestions(failure, name);
    // A near name is only shown: installing it is the user's decision.
    const search = isApt ? sh`apt-cache search --names-only ${name}` : sh`${command?.name} search ${name}`;
    return {
      cause: `No package named \`${name}\` was found in the configured repositories.${nearestOrAll(names)}`,
      evidence,
      fixes: [{ command: search, why: 'Search for its name.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'apt install jq',
        output: 'E: Unable to locate package jq',
        machine: { uid: 0, list: () => [] },
        fix: 'apt-get update && apt install jq',
      },
      {
        command: 'dnf install ngnix',
        output: 'No match for argument: ngnix\nError: Unable to find a match: ngnix',
        fix: 'dnf search ngnix',
      },
      {
        command: 'brew install wgte',
        output: 'Error: No available formula with the name "wgte". Did you mean wget?',
        cause: '`wget`',
        fix: 'brew search wgte',
      },
    ],
    quiet: [{ output: 'E: Unable to correct problems, you have held broken packages.' }],
  },
};

const REPAIRS: [wording: RegExp, cause: string, step: string][] = [
  [
    /^E: dpkg was interrupted/,
    'An earlier install was interrupted, and dpkg must finish it first.',
    'dpkg --configure -a',
  ],
  [
    /^E: Unmet dependencies\. Try 'apt(?:-get)? --fix-broken/,
    'Some installed packages have unmet dependencies.',
    'apt-get --fix-broken --no-remove install',
  ],
  [
    /^E: Failed to fetch \S+\.deb +404/,
    "apt's package lists are stale: they name a version that the mirror no longer has (404).",
    'apt-get update',
  ],
];

const needsRepair: PatternRule = {
  id: 'packages.needs-repair',
  programs: APT,
  pattern: REPAIRS.map(([wording]) => wording),
  explain({ text }, failure) {
    const [, cause = '', step] = REPAIRS.find(([wording]) => wording.test(text)) ?? [];
    return {
      cause,
      fixes: failure.local ? [{ command: failure.retryAfter(asRoot(failure, step)), why: 'Mend that first.' }] : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'sudo apt install a',
        output: "E: dpkg was interrupted, you must manually run 'sudo dpkg --configure -a' to correct the problem.",
        programs: ['sudo'],
        machine: { uid: 7 },
        fix: 'sudo dpkg --configure -a && sudo apt install a',
      },
    ],
    quiet: [{ output: 'E: Failed to fetch http://a/b.deb  Temporary failure resolving a' }],
  },
};

const unsignedRepository: PatternRule = {
  id: 'packages.unsigned-repository',
  programs: APT,
  pattern: /^E: The repository '(.+)' is not signed/,
  explain({ first: repository }, { search }) {
    const [key] = search(/(NO_PUBKEY|EXPKEYSIG) (\w+)/);
    return (
      key && {
        cause: `The signing key ${key.second} of ${repository} ${key.first === 'NO_PUBKEY' ? 'is not installed' : 'has expired'}. Get the current key from the repository's owner.`,
        evidence: [key],
      }
    );
  },
  examples: {
    fires: [
      {
        command: 'apt update',
        output: "W: GPG error: NO_PUBKEY 1A2B\nE: The repository 'http://a b InRelease' is not signed.",
        cause: '1A2B',
      },
    ],
    quiet: [{ output: "E: The repository 'http://a b InRelease' is not signed." }],
  },
};

export const rules: ErrorRule[] = [lockHeld, unknownPackage, needsRepair, unsignedRepository];
