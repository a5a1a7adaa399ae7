import { dirname, relative, resolve } from 'node:path';
import type { Failure, PatternRule, RuleAnswer } from '@aic/plugin-sdk';
import { ancestry } from '../../machine/files.ts';
import { nearPaths } from '../advice/near-paths.ts';
import { nearestOrAll } from '../advice/prose.ts';
import { COMMAND_NOT_FOUND } from '../shell/unknown-command.ts';
import { nodeProject, PACKAGE_MANAGERS, type NodeProject } from './project.ts';

const PROGRAMS = ['node', 'npx', ...PACKAGE_MANAGERS];
const PACKAGE_OF = new Map([
  ['tsc', 'typescript'],
  ['ng', '@angular/cli'],
  ['nest', '@nestjs/cli'],
  ['vue-cli-service', '@vue/cli-service'],
  ['babel', '@babel/cli'],
  ['playwright', '@playwright/test'],
]);

function notInstalled({ retryAfter, sh }: Failure, { manager }: NodeProject, name: string): RuleAnswer {
  return {
    cause: `\`${name}\` is listed in package.json, but is not installed in node_modules.`,
    fixes: [{ command: retryAfter(sh`${manager} install`), why: "Install the project's dependencies." }],
  };
}

export const missingPackage: PatternRule = {
  id: 'node.missing-package',
  programs: PROGRAMS,
  pattern: /^\W*Error(?: \[\w+\])?: Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/,
  explain({ first: name, text }, failure) {
    const { local, machine, nearest, search } = failure;
    const project = nodeProject(machine);
    if (project?.missing.includes(name)) return notInstalled(failure, project, name);
    if (!local || machine.findUp(`node_modules/${name}`)) return undefined;
    if (machine.stat(`${name}.js`))
      return { cause: `\`${name}\` is looked up as a package. The file ${name}.js is imported as \`./${name}.js\`.` };
    const folder = [name, `src/${name}`].find((path) =>
      machine.list(path).some((file) => /\.[cm]?[jt]sx?$/.test(file)),
    );
    if (folder !== undefined)
      return {
        cause: `\`${name}\` is looked up as a package, and there is none. The folder \`${folder}\` is imported by a relative path.`,
      };
    const importer = (/ imported from (\/.+)/.exec(text) ?? [])[1] ?? search(/^- (\/.+)/)[0]?.first ?? '';
    const user = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(importer)?.[1];
    if (user !== undefined) return { cause: `The module \`${name}\`, which \`${user}\` imports, is not installed.` };
    // What this package.json lists says nothing of a package below it.
    if (
      importer !== '' &&
      ancestry(dirname(importer)).findLast((above) => machine.stat(`${above}/package.json`)) !== project?.root
    )
      return { cause: `The module \`${name}\` is not installed for ${importer}.` };
    const near = nearest(name, project?.dependencies ?? []);
    return {
      cause: `The module \`${name}\` is not installed${project ? ', and package.json does not list it' : ''}.${nearestOrAll(near)}`,
    };
  },
  examples: {
    fires: [
      {
        command: 'node a.js',
        output: "Error: Cannot find module 'koa'",
        files: { 'package.json': '{"dependencies":{"koa":"2"}}', 'yarn.lock': '' },
        programs: ['yarn'],
        fix: 'yarn install && node a.js',
      },
      {
        command: 'node a.js',
        output: "Error: Cannot find module 'evil'",
        files: { 'package.json': '{}' },
        programs: ['npm'],
        cause: 'does not list it',
      },
      {
        command: 'node a.js',
        output: "Error: Cannot find module 'ui/a'",
        files: { 'src/ui/a.js': '' },
        cause: '`src/ui`',
      },
      {
        command: 'node a.js',
        output: "Error: Cannot find module 'ms'\nRequire stack:\n- /a/node_modules/koa/a.js",
        cause: 'which `koa` imports',
      },
    ],
    quiet: [{ files: { 'node_modules/koa/': '' } }],
  },
};

export const missingTool: PatternRule = {
  id: 'npm.tool-not-installed',
  programs: PACKAGE_MANAGERS,
  pattern: COMMAND_NOT_FOUND,
  explain({ first: tool }, failure) {
    const project = nodeProject(failure.machine);
    const provides = (name: string): boolean =>
      [tool, `${tool}-cli`, PACKAGE_OF.get(tool)].includes(name) || name.endsWith(`/${tool}`);
    const name = tool === failure.command?.program ? undefined : project?.missing.find(provides);
    return project && name !== undefined ? notInstalled(failure, project, name) : undefined;
  },
  examples: {
    fires: [
      {
        command: 'npm run build',
        output: 'sh: 1: tsc: not found',
        files: { 'package.json': '{"devDependencies":{"typescript":"5"}}' },
        programs: ['npm'],
        fix: 'npm install && npm run build',
      },
    ],
    quiet: [{ output: 'sh: 1: protoc: not found' }],
  },
};

export const missingImport: PatternRule = {
  id: 'node.missing-import',
  programs: PROGRAMS,
  pattern: /^Error(?: \[\w+\])?: Cannot find module '(\.[^']+|\/[^']+(?=' imported))'(?: imported from (.+))?/,
  explain({ first: specifier, second }, failure) {
    const { local, machine, search } = failure;
    const importer = second || search(/^- (\/.+)/)[0]?.first;
    if (importer === undefined || !local) return undefined;
    const path = resolve(machine.cwd, dirname(importer), specifier);
    const endings = /\.[cm]?js(?:on)?$/.test(path) ? [path] : [path, `${path}.js`];
    const near = [...new Set(endings.flatMap((name) => nearPaths(failure, name)))];
    if (near.length === 0) return undefined;
    const shown = (file: string): string => relative(machine.cwd, resolve(machine.cwd, file));
    const note = second !== '' && near.includes(`${path}.js`) ? ' An ES module must spell out the file extension.' : '';
    return {
      cause: `${shown(importer)} imports \`${second === '' ? specifier : shown(path)}\`, which does not exist.${nearestOrAll(near.map(shown))}${note}`,
    };
  },
  examples: {
    fires: [
      {
        command: 'node a.mjs',
        output: "Error [ERR_MODULE_NOT_FOUND]: Cannot find module './util' imported from a.mjs",
        files: { 'util.js': '' },
        cause: 'file extension',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const missingForTypes: PatternRule = {
  id: 'node.tsc-before-install',
  programs: ['tsc', ...PROGRAMS],
  pattern: /error TS2307: Cannot find module '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/,
  explain({ first: name }, failure) {
    const project = nodeProject(failure.machine);
    return project?.missing.includes(name) ? notInstalled(failure, project, name) : undefined;
  },
  examples: {
    fires: [
      {
        command: 'tsc',
        output: "a.ts(1,17): error TS2307: Cannot find module 'zod' or its corresponding type declarations.",
        files: { 'package.json': '{"dependencies":{"zod":"3"}}' },
        programs: ['npm'],
        fix: 'npm install && tsc',
      },
    ],
    quiet: [{ files: { 'package.json': '{}' } }],
  },
};

export const notBuilt: PatternRule = {
  id: 'node.not-built',
  programs: PROGRAMS,
  pattern: /^Error(?: \[\w+\])?: Cannot find module '(\/[^']+)'$/,
  explain({ first: path }, { local, machine, retryAfter, sh }) {
    const project = nodeProject(machine);
    const file = relative(project?.root ?? '', path);
    const folder = /^(dist|build|out|lib)\//.exec(file)?.[1];
    if (!local || !project || folder === undefined || machine.stat(resolve(project.root, folder))) return undefined;
    if (!machine.packageScripts().includes('build')) return undefined;
    return {
      cause: `\`${file}\` does not exist, and nor does \`${folder}\`: the project has not been built.`,
      fixes: [{ command: retryAfter(sh`${project.manager} run build`), why: 'Build it first.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'npm start',
        output: "Error: Cannot find module '/app/dist/index.js'",
        programs: ['npm'],
        machine: {
          findUp: (name) => (name === 'package.json' ? '/app/package.json' : undefined),
          read: () => '{}',
          stat: () => undefined,
          packageScripts: () => ['build'],
        },
        fix: 'npm run build && npm start',
      },
    ],
    quiet: [{ output: "Error: Cannot find module '/app/src/index.js'" }],
  },
};
