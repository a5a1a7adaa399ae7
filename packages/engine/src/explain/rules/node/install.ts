import type { PatternRule } from '@aic/plugin-sdk';
import { findOption } from '../advice/words.ts';
import { aRefusal } from '../paths/example-refusal.ts';
import { nodeProject, PACKAGE_MANAGERS } from './project.ts';

export const staleLock: PatternRule = {
  id: 'npm.stale-lock',
  programs: PACKAGE_MANAGERS,
  pattern:
    /^npm (?:ERR!|error) .*`npm ci` (?:command )?can only install (with an existing|packages when)|ERR_PNPM_OUTDATED_LOCKFILE|^error Your lockfile needs to be updated/,
  explain({ first }, { command, machine, rename, replace, search, sh }) {
    const evidence = search(/^npm \S+ (?:Missing|Invalid): /);
    const manager = nodeProject(machine)?.manager;
    if (first === 'with an existing' && manager !== undefined && manager !== 'npm')
      return {
        cause: `\`npm ci\` needs a package-lock.json, and this project's lock file is ${manager}'s.`,
        fixes: [{ command: replace(command, sh`${manager} install`), why: `Use ${manager}.` }],
      };
    const install =
      command?.program === 'npm'
        ? rename(command.verb, 'install')
        : replace(findOption(command, /^--frozen-lockfile$/), '');
    return {
      cause:
        first === 'with an existing'
          ? '`npm ci` needs a package-lock.json, and there is none.'
          : 'The lock file is out of sync with package.json, and this kind of install may not update it.',
      evidence,
      fixes: [{ command: install, why: 'Install and write the lock file; then commit it.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'npm ci',
        output: 'npm error The `npm ci` command can only install with an existing package-lock.json or',
        fix: 'npm install',
      },
    ],
    quiet: [{ output: 'npm error code E401' }],
  },
};

export const peerConflict: PatternRule = {
  id: 'npm.peer-conflict',
  programs: ['npm'],
  pattern: /^npm (?:ERR!|error) peer(?:Optional)? (\S+?@".+") from (\S+)/,
  explain({ first: wanted, second: by, line }, { search }) {
    const [found] = search(/^npm (?:ERR!|error) Found: (\S+)/);
    const isTheConflict = search(/Could not resolve dependency:/).some((heading) => heading.line === line - 1);
    if (!found || !isTheConflict) return undefined;
    return {
      cause: `A peer dependency conflict (ERESOLVE): ${by} needs ${wanted}, but the project has ${found.first}. Change one of the two versions; --legacy-peer-deps only skips the check.`,
      evidence: [found],
    };
  },
  examples: {
    fires: [
      {
        command: 'npm i',
        output: 'npm error Found: a@2.0.0\nnpm error Could not resolve dependency:\nnpm error peer a@"^1" from b@1.0.0',
        cause: 'b@1.0.0 needs a@"^1"',
      },
    ],
    quiet: [{ output: 'npm warn Found: a@2.0.0\nnpm warn peer a@"^1" from b@1.0.0' }],
  },
};

export const notInRegistry: PatternRule = {
  id: 'npm.not-in-registry',
  programs: PACKAGE_MANAGERS,
  pattern:
    /^npm (?:ERR!|error) 404 +(?:The requested resource )?'(\S+)@\S+' (?:is not in|could not be found)|No matching version found for (\S+)@(\S+?)\.?$/,
  explain: ({ first: name, second: version }, { command, sh }) =>
    command?.verb?.value === 'publish'
      ? undefined
      : {
          cause:
            version === ''
              ? `The registry has no package \`${name}\` (404): the name is wrong, or it is private and you are not logged in.`
              : `No published version of \`${name}\` matches ${version}.`,
          fixes:
            version !== '' && command?.program === 'npm'
              ? [
                  {
                    command: sh`npm view ${/^@?[\w.-]+(?:\/[\w.-]+)?$/.test(name) ? name : undefined} versions`,
                    why: 'See which there are.',
                  },
                ]
              : [],
        },
  examples: {
    fires: [
      {
        command: 'npm i a@9',
        output: 'npm error notarget No matching version found for a@9.',
        fix: 'npm view a versions',
      },
    ],
    quiet: [{ output: 'npm error code ENOTFOUND' }],
  },
};

export const wrongManager: PatternRule = {
  id: 'npm.wrong-manager',
  programs: ['npm'],
  pattern: /^npm (?:ERR!|error) Unsupported URL Type "(workspace|catalog|link):"/,
  explain({ first: protocol }, { command, machine, rename }) {
    const manager = nodeProject(machine)?.manager;
    return {
      cause: `package.json uses the \`${protocol}:\` protocol, which pnpm and Yarn know and npm does not.`,
      fixes:
        manager !== 'npm' && command?.args.length === 1 && command.verb?.value === 'install'
          ? [{ command: rename(command.name, manager), why: 'Use the one that wrote the lock file.' }]
          : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'npm install',
        output: 'npm error Unsupported URL Type "workspace:": workspace:*',
        files: { 'package.json': '{}', 'pnpm-lock.yaml': '' },
        programs: ['pnpm'],
        fix: 'pnpm install',
      },
    ],
    quiet: [{ output: 'npm error Unsupported URL Type "htps:": htps://a' }],
  },
};

export const wrongEngine: PatternRule = {
  id: 'npm.wrong-engine',
  programs: PACKAGE_MANAGERS,
  pattern:
    /^npm (?:ERR!|error) notsup Required: .*"node":"([^"]+)"|^error .*The engine "node" is incompatible.* Expected version "(.+?)"\. Got "(.+)"/,
  explain({ first: wanted, second }, { search }) {
    const [actual] = search(/notsup Actual: .*"node":"([^"]+)"/);
    return {
      cause: `A package's \`engines\` field needs Node ${wanted}, and this is Node ${actual?.first ?? second}.`,
      evidence: [actual],
    };
  },
  examples: {
    fires: [
      {
        command: 'npm i',
        output: 'npm error notsup Required: {"node":">=99"}\nnpm error notsup Actual: {"npm":"11","node":"v20.1.0"}',
        cause: 'Node v20.1.0',
      },
    ],
    quiet: [{ output: 'npm warn EBADENGINE required: { node: ">=99" }' }],
  },
};

export const globalFolder: PatternRule = {
  id: 'npm.global-folder',
  programs: ['npm'],
  pattern: /^npm (?:ERR!|error) .*EACCES: permission denied, \w+ '(.+\/lib\/node_modules)/,
  explain({ first: folder }, { command, machine, replace, sh }) {
    const global = findOption(command, /^(?:-g|--global)$/);
    const refusal = machine.refusal(folder, 'write');
    if (!global || !refusal) return undefined;
    return {
      cause: `Permission denied: global packages go in ${folder}, and ${refusal.path} belongs to ${refusal.owner}.`,
      fixes: [
        {
          command: replace(global, sh`${global} --prefix ~/.local`),
          why: 'Install below your home folder; programs go in ~/.local/bin.',
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'npm i -g a',
        output: "npm error Error: EACCES: permission denied, mkdir '/usr/lib/node_modules/a'",
        machine: {
          refusal: (path) => aRefusal(path),
        },
        fix: 'npm i -g --prefix ~/.local a',
      },
    ],
    quiet: [{ command: 'npm i a' }],
  },
};
