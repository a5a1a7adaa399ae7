import { basename, dirname, join } from 'node:path';
import type { ErrorRule, PatternRule } from '@aic/plugin-sdk';
import { listOf } from '../advice/prose.ts';
import { wrongFolder } from '../advice/wrong-folder.ts';

const programs = ['go'];

const noModule: PatternRule = {
  id: 'go.no-module',
  programs,
  pattern:
    /go\.mod file not found in current directory|^go: cannot find main module|directory prefix \. does not contain main module/,
  explain(_, failure) {
    const { command, machine, retryAfter, sh } = failure;
    if (!command || machine.findUp('go.mod') || /^(?:get|install)$/.test(command.verb?.value ?? '')) return undefined;
    const cause = `There is no go.mod in ${machine.cwd} or above it.`;
    if (!machine.list('.').some((name) => name.endsWith('.go'))) return wrongFolder(failure, cause, 'go.mod');
    return {
      cause,
      fixes: [
        {
          command: retryAfter(sh`go mod init ${basename(machine.cwd).replace(/[^\w-]/g, '-')}`),
          why: 'Make this folder a module.',
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'go build',
        output: "go: go.mod file not found in current directory or any parent directory; see 'go help modules'",
        files: { 'a.go': '' },
        fix: 'go mod init work && go build',
      },
    ],
    quiet: [{ files: { 'go.mod': '' } }],
  },
};

const untidyModule: PatternRule = {
  id: 'go.untidy-module',
  programs,
  pattern:
    /missing go\.sum entry|^go: updates to go\.mod needed|is replaced but not required|^go: (inconsistent vendoring)|no required module provides package (\S+?);/,
  explain({ first }, { command, machine, retryAfter }) {
    const module = /^module (\S+)/m.exec(machine.read(machine.findUp('go.mod') ?? '') ?? '')?.[1];
    if (module === undefined || !command) return undefined;
    if (first === 'inconsistent vendoring')
      return {
        cause: 'The vendor folder does not match go.mod.',
        fixes: [{ command: retryAfter('go mod vendor'), why: 'Write it anew.' }],
      };
    if (first.startsWith(`${module}/`))
      return { cause: `The import \`${first}\` names a folder of this module that has no Go files.` };
    // Tidying would download whatever the import names, mistyped or not.
    if (first !== '')
      return {
        cause: `The code imports \`${first}\`, and go.mod requires no module that provides it. If the path is right, \`go get\` adds it.`,
      };
    return {
      cause: 'go.mod or go.sum is out of date with what the code imports.',
      fixes: [{ command: retryAfter('go mod tidy'), why: 'Bring them up to date.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'go build',
        output: 'a.go:3:8: missing go.sum entry for module providing package example.com/b',
        files: { 'go.mod': 'module a\n' },
        fix: 'go mod tidy && go build',
      },
    ],
    quiet: [{ files: {} }],
  },
};

const oneFileOfMany: PatternRule = {
  id: 'go.one-file-of-many',
  programs,
  pattern: /^\S+\.go:\d+:\d+: undefined: (\w+)$/,
  explain({ first: name }, { command, machine, replace, search, sh }) {
    const [file, second] = command?.operands.filter(({ value }) => value.endsWith('.go')) ?? [];
    if (!file || second) return undefined;
    const folder = dirname(file.value);
    const siblings = machine
      .list(folder)
      .filter((other) => /(?<!_test)\.go$/.test(other) && other !== basename(file.value));
    const definers = (symbol: string): string[] =>
      siblings.filter((other) =>
        new RegExp(`^(?:func|type|var|const) ${symbol}\\b`, 'm').test(machine.read(join(folder, other)) ?? ''),
      );
    if (search(/: undefined: (\w+)$/).some(({ first }) => definers(first).length === 0)) return undefined;
    return {
      cause: `\`${name}\` is undefined because it is in ${listOf(definers(name))}, and only ${file.value} was compiled.`,
      fixes: [
        {
          command: replace(file, sh`${/^[./]/.test(folder) ? folder : `./${folder}`}`),
          why: 'Name the whole package.',
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'go run main.go x',
        output: '# command-line-arguments\n./main.go:4:2: undefined: greet',
        files: { 'main.go': '', 'b.go': 'func greet() {}' },
        fix: 'go run . x',
      },
    ],
    quiet: [{ files: { 'main.go': '', 'b.go': 'func greeting() {}' } }],
  },
};

const noPackageNamed: PatternRule = {
  id: 'go.no-package-named',
  programs,
  pattern: /^go(?: run)?: no go files listed|^no Go files in |^package ([\w/-]+) is not in (?:GOROOT|std)/,
  explain({ first: path, text }, { command, machine, rename, replace, sh }) {
    const hasGo = (folder: string): boolean => machine.list(folder).some((name) => name.endsWith('.go'));
    const word = command?.operands.find(({ value }) => value === path);
    if (word && hasGo(path))
      return {
        cause: `Without \`./\`, go takes \`${path}\` for a package of the standard library.`,
        fixes: [{ command: rename(word, `./${path}`), why: 'Name the folder.' }],
      };
    if (!command || command.operands.length > 0) return undefined;
    if (text.endsWith('listed'))
      return hasGo('.')
        ? {
            cause: '`go run` needs the package to run.',
            fixes: [{ command: replace(command, sh`${command} .`), why: 'Run the one here.' }],
          }
        : undefined;
    return {
      cause: `There are no Go files in ${machine.cwd} itself.`,
      fixes: [{ command: replace(command, sh`${command} ./...`), why: 'Take every package below it.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'go run cmd/a',
        output: 'package cmd/a is not in GOROOT (/usr/lib/go/src/cmd/a)',
        files: { 'cmd/a/a.go': '' },
        fix: 'go run ./cmd/a',
      },
    ],
    quiet: [{ files: {} }],
  },
};

const mainElsewhere: PatternRule = {
  id: 'go.main-elsewhere',
  programs,
  pattern: /^go: no packages loaded from \.$|\bno Go files in /,
  explain(_, { command, machine, rename }) {
    const here = command?.operands[0];
    const mains = machine
      .list('cmd')
      .map((name) => `./cmd/${name}`)
      .filter((folder) => machine.stat(`${folder}/main.go`));
    if (here?.value !== '.' || mains.length === 0) return undefined;
    return {
      cause: `There are no Go files in ${machine.cwd}. There is a program in ${listOf(mains)}.`,
      fixes: mains.length > 1 ? [] : [{ command: rename(here, mains[0]), why: 'Name its folder.' }],
    };
  },
  examples: {
    fires: [
      {
        command: 'go run .',
        output: 'go: no packages loaded from .',
        files: { 'cmd/api/main.go': '' },
        fix: 'go run ./cmd/api',
      },
    ],
    quiet: [{ files: {} }],
  },
};

export const rules: ErrorRule[] = [noModule, mainElsewhere, untidyModule, oneFileOfMany, noPackageNamed];
