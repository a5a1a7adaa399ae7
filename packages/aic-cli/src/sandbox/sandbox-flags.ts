import { nearNames } from '@aic/engine/config/nearest-name';
import { PROFILE_NAMES } from '@aic/engine/config/sections/sandbox';
import type { Grant } from '@aic/engine/policy/verdict';
import type { SandboxRequest } from '@aic/engine/sandbox/own-sandbox';
import { AicError } from '@aic/plugin-sdk';
import { Flags, type Interfaces } from '@oclif/core';

/** Each may be given several times, and takes one word each time, so that none swallows the command. */
const repeatable = { multiple: true, multipleNonGreedy: true } as const;

export const sandboxFlags = {
  enable: Flags.string({ ...repeatable, helpValue: 'A,B', description: `Profiles: ${PROFILE_NAMES.join(', ')}.` }),
  'add-dirs-ro': Flags.string({
    ...repeatable,
    helpValue: 'P:Q',
    description: 'Paths that may be read, and not changed.',
  }),
  'add-dirs': Flags.string({ ...repeatable, helpValue: 'P:Q', description: 'Paths that may be changed.' }),
  'env-pass': Flags.string({ ...repeatable, helpValue: 'A,B', description: 'Environment variables to pass on.' }),
  workdir: Flags.string({ helpValue: 'D', description: 'The workspace, and the folder to run in.' }),
  'append-profile': Flags.string({
    ...repeatable,
    helpValue: 'F',
    description: 'A TOML file with the [sandbox] keys.',
  }),
};

export function sandboxRequest(flags: Omit<Interfaces.InferredFlags<typeof sandboxFlags>, 'json'>): SandboxRequest {
  const names = (lists: string[] = []): string[] => lists.flatMap((list) => list.split(/[,\s]+/)).filter(Boolean);
  const paths = (lists: string[] = []): string[] => lists.flatMap((list) => list.split(':'));
  return {
    enable: names(flags.enable).map(profileNamed),
    add_dirs_ro: paths(flags['add-dirs-ro']),
    add_dirs: paths(flags['add-dirs']),
    env_pass: names(flags['env-pass']).map(variableNamed),
    workdir: flags.workdir,
    profileFiles: flags['append-profile'],
  };
}

function profileNamed(name: string): Grant {
  const profile = PROFILE_NAMES.find((known) => known === name);
  if (profile) return profile;
  const [near] = nearNames(name, PROFILE_NAMES);
  throw new AicError('usage.sandbox-profile', `There is no sandbox profile "${name}".`, {
    hint: `${near ? `Did you mean ${near}? ` : ''}The profiles are ${PROFILE_NAMES.join(', ')}.`,
    exitCode: 2,
  });
}

function variableNamed(word: string): string {
  const [name = ''] = word.split('=');
  if (name === word) return name;
  throw new AicError('usage.sandbox-variable', `--env-pass takes names, and ${name} comes with a value.`, {
    hint: `Set it for aic, as in: ${name}=… aic sandbox run --env-pass ${name} -- COMMAND`,
    exitCode: 2,
  });
}
