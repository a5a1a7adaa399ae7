import { basename } from 'node:path';
import type { Invocation, PatternRule, Word } from '@aic/plugin-sdk';
import { guessFixes } from '../advice/guesses.ts';
import { listOf, nearestOrAll } from '../advice/prose.ts';
import { argumentFor, findOption, optionValue, valueOf } from '../advice/words.ts';
import { PACKAGE_MANAGERS } from './project.ts';
import { listWorkspaces } from './workspace-list.ts';

const MONOREPO = {
  'package.json': '{"workspaces":["packages/*"]}',
  'packages/api/package.json': '{"name":"@acme/api","scripts":{"build":"tsc"}}',
  'packages/site/package.json': '{"name":"website","scripts":{"build":"vite","lint":"eslint"}}',
};

function chosenWorkspace(command: Invocation | undefined): Word | undefined {
  if (command?.program === 'yarn') return command.verb?.value === 'workspace' ? command.operands[0] : undefined;
  const option = command?.program === 'npm' ? /^(?:-w|--workspace)$/ : /^(?:-F|--filter)$/;
  return optionValue(command, option) ?? findOption(command, /^(?:-w|--workspace|--filter)=/);
}

export const unknownWorkspace: PatternRule = {
  id: 'npm.unknown-workspace',
  programs: PACKAGE_MANAGERS,
  pattern: /^npm (?:ERR!|error) +--workspace=(\S+)$|^error Unknown workspace "(.+)"|Workspace '(.+)' not found/,
  explain({ first: typed }, failure) {
    const { command, machine, nearest } = failure;
    const workspaces = listWorkspaces(machine);
    const names = workspaces.map(({ name }) => name);
    if (names.length === 0 || names.includes(typed)) return undefined;
    // A workspace is often called by its folder, or without its scope.
    const aliases = workspaces.map(({ name, folder }) => ({
      name,
      all: [name, folder, basename(name), basename(folder)],
    }));
    const spellings = aliases.flatMap(({ all }) => all);
    const meant = spellings.includes(typed) ? [typed] : nearest(typed, spellings);
    const near = aliases.filter(({ all }) => all.some((alias) => meant.includes(alias))).map(({ name }) => name);
    return {
      cause: `There is no workspace \`${typed}\`.${nearestOrAll(near, names)}`,
      fixes: guessFixes(failure, argumentFor(command, typed), near),
    };
  },
  examples: {
    fires: [
      {
        command: 'npm test -w webiste',
        output: 'npm error No workspaces found:\nnpm error   --workspace=webiste',
        files: MONOREPO,
        fix: 'npm test -w website',
      },
      {
        command: 'yarn workspace api build',
        output: 'error Unknown workspace "api".',
        files: MONOREPO,
        fix: 'yarn workspace @acme/api build',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const workspaceScript: PatternRule = {
  id: 'npm.workspace-script',
  programs: PACKAGE_MANAGERS,
  pattern: /^npm (?:ERR!|error) Missing script: "(.+)"|^error Command "(.+)" not found|packages has a "(.+)" script/,
  explain({ first: script }, failure) {
    const { command, machine, nearest, replace, sh } = failure;
    const word = argumentFor(command, script);
    if (!command || !word) return undefined;
    const workspaces = listWorkspaces(machine);
    const chosen = chosenWorkspace(command);
    if (chosen) {
      const workspace = workspaces.find(({ name, folder }) => [name, folder, `./${folder}`].includes(valueOf(chosen)));
      if (!workspace || workspace.scripts.includes(script)) return undefined;
      const near = nearest(script, workspace.scripts);
      return {
        cause: `The workspace \`${workspace.name}\` has no script \`${script}\`.${nearestOrAll(near, workspace.scripts)}`,
        fixes: guessFixes(failure, word, near),
      };
    }

    const owners = workspaces.filter(({ scripts }) => scripts.includes(script)).map(({ name }) => name);
    if (owners.length === 0 || findOption(command, /^(?:-ws|--workspaces)$/)) return undefined;
    const isPlain = command.program === 'npm' && owners.length === 1;
    return {
      cause: `The root package.json has no script \`${script}\`. It is in the workspace${owners.length > 1 ? 's' : ''} ${listOf(owners)}.`,
      fixes: [{ command: isPlain ? replace(word, sh`${word} -w ${owners}`) : undefined, why: 'Run it there.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'npm run lint',
        output: 'npm error Missing script: "lint"',
        files: MONOREPO,
        fix: 'npm run lint -w website',
      },
      {
        command: 'npm run biuld -w packages/api',
        output: 'npm error Missing script: "biuld"',
        files: MONOREPO,
        fix: 'npm run build -w packages/api',
      },
    ],
    quiet: [{ command: 'npm run lint --workspaces' }, { command: 'npm run lint -w website' }],
  },
};
