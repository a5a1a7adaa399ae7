import { basename } from 'node:path';
import type { Failure, OpenRule, OutputLine, PatternRule } from '@aic/plugin-sdk';
import { namedPaths, type NamedPath } from '../advice/named-paths.ts';
import { readScript, stripCarriageReturns } from './script-file.ts';

const CANNOT_START =
  /bad interpreter|required file not found|: not found$|[Nn]o such file or directory|Failed to execute process/;
const STRAY_RETURN =
  /\\r|\^M|not found|invalid option|[Ii]llegal option|[Ss]yntax error|numeric argument|Windows line endings/;

/** The scripts that the failure may be about: the one that was run, and any that the message names. */
function scriptsOf(failure: Failure, line: OutputLine | undefined): NamedPath[] {
  const { name, program = '', verb } = failure.command ?? {};
  const word = /^(?:(?:ba|da|z)?sh|source|\.)$/.test(program) ? verb : name;
  const path = word === name && !name?.value.includes('/') ? failure.machine.which(name?.value ?? '') : word?.value;
  return [...(path === undefined ? [] : [{ path, word }]), ...(line ? namedPaths(failure, line.text) : [])];
}

export const crlfScript: OpenRule = {
  id: 'shell.crlf-script',
  match(failure) {
    const { command, lines, machine, record, retryAfter, search } = failure;
    // A carriage return garbles the very messages about it, so the file is the proof and the output only a hint.
    const [hint] = [...search(STRAY_RETURN), ...search(CANNOT_START)];
    if (!hint && !(lines.length === 0 && record.exit_code >= 126)) return undefined;
    const { path } =
      scriptsOf(failure, hint).find(({ path, word }) => {
        const script = readScript(machine, path);
        if (!script?.hasCrlf) return false;
        const isShell =
          /sh$/.test(script.interpreter ?? path) ||
          (word !== undefined && word === command?.verb && /sh$|^source$/.test(command.program));
        return (
          isShell ||
          (script.interpreter !== undefined &&
            !script.isInterpreterMissing &&
            (word === undefined ? record.exit_code >= 126 : word === command?.name))
        );
      }) ?? {};
    if (path === undefined) return undefined;
    return {
      cause: `\`${path}\` has Windows (CRLF) line endings, and the carriage return is read as part of each line.`,
      evidence: [hint],
      fixes: [{ command: retryAfter(stripCarriageReturns(failure, path)), why: 'Convert it to Unix line endings.' }],
    };
  },
  examples: {
    fires: [
      {
        command: './a.sh',
        output: 'bash: ./a.sh: cannot execute: required file not found',
        exitCode: 127,
        files: { 'a.sh*': '#!/bin/sh\r\nls\r\n' },
        machine: { platform: 'linux' },
        fix: String.raw`sed -i 's/\r$//' ./a.sh && ./a.sh`,
      },
      {
        command: 'bash a',
        output: String.raw`a: line 2: $'\r': command not found`,
        files: { a: 'ls\r\n\r\n' },
        machine: { platform: 'darwin' },
        fix: String.raw`perl -pi -e 's/\r$//' a && bash a`,
      },
    ],
    quiet: [
      { files: { 'a.sh*': '#!/bin/sh\nls\n' } },
      { command: 'python3 a.py', output: 'a.py: key not found', files: { 'a.py': '#!/bin/python3\r\n' } },
    ],
  },
};

export const missingInterpreter: PatternRule = {
  id: 'shell.missing-interpreter',
  pattern: CANNOT_START,
  explain(hit, failure) {
    const { command, machine, replace, sh } = failure;
    for (const { path, word } of scriptsOf(failure, hit)) {
      const { interpreter = '', isInterpreterMissing, runner } = readScript(machine, path) ?? {};
      // A message with the script's line number comes from an interpreter that is there.
      const wasStarted =
        (word === undefined || word === command?.name) && /^(\S+): (?:line )?\d+: /.exec(hit.text)?.[1] !== path;
      if (!wasStarted || !isInterpreterMissing) continue;
      return {
        cause: `The first line of \`${path}\` names the interpreter \`${interpreter}\`, which does not exist on this machine.`,
        fixes: [{ command: replace(word, sh`${runner} ${path}`), why: `Run it with \`${runner ?? ''}\`, which does.` }],
      };
    }
    return undefined;
  },
  examples: {
    fires: [
      {
        command: './a.py 1',
        output: '/usr/bin/env: ‘python’: No such file or directory',
        exitCode: 127,
        files: { 'a.py*': '#!/usr/bin/env python\n' },
        programs: ['python3'],
        fix: 'python3 ./a.py 1',
      },
      {
        command: './a',
        output: 'bash: ./a: /bin/bsah: bad interpreter',
        files: { 'a*': '#!/bin/bsah\n' },
        programs: ['bash'],
        fix: 'bash ./a',
      },
    ],
    quiet: [{ programs: ['python'] }],
  },
};

export const wrongInterpreter: PatternRule = {
  id: 'shell.wrong-interpreter',
  pattern: [
    /^(\S+): \d+: (?:Syntax error: (?:"\(" unexpected|redirection unexpected)|Bad substitution|set: Illegal option -o pipefail|(?:\[\[|source|declare|shopt|pushd|function): not found)/,
    /^(\S+): (?:line )?\d+: (?:syntax error near unexpected token|Syntax error: word unexpected|(?:import|from|const): (?:command )?not found)/,
    /^(?:\S+: (?:line \d+: )?)?(\S+): (?:cannot execute binary file: )?Exec format error/,
  ],
  explain({ first: path, text }, failure) {
    const { command, machine, replace, rename, sh } = failure;
    const script = readScript(machine, path);
    if (!script || !command) return undefined;
    // `sh -c` signs its messages with the shell's own path.
    if (script.isBinary && /^(?:ba|da|z)?sh$/.test(basename(path))) return undefined;
    if (script.isBinary)
      return {
        cause: `\`${path}\` is not a program for this machine: it was built for another processor or system, or is damaged.`,
      };

    const bashOnly =
      /: \d+: /.test(text) &&
      /\[\[|<<<|<\(|=\(|pipefail|\$\{\w+[/:^,[]|^\s*(?:source|declare|shopt|pushd|function) /m.test(
        machine.read(path) ?? '',
      );
    const isShell = script.runner === undefined || /sh$/.test(script.runner);
    const runner = isShell
      ? (bashOnly || text.includes('format')) && machine.which('bash')
        ? 'bash'
        : undefined
      : script.runner;
    const byShell = command.verb?.value === path && /^(?:ba|da|z)?sh$/.test(command.program);
    if (runner === undefined || (!byShell && command.name.value !== path)) return undefined;
    const reason =
      byShell || script.interpreter
        ? `was run by ${script.interpreter && !byShell ? script.interpreter : command.program}`
        : 'has no `#!` line to say so';
    return {
      cause: `\`${path}\` is written for ${runner}, but ${reason}.`,
      fixes: [
        {
          command: byShell ? rename(command.name, runner) : replace(command.name, sh`${runner} ${command.name}`),
          why: `Run it with ${runner}.`,
        },
      ],
    };
  },
  examples: {
    fires: [
      {
        command: 'sh a.sh',
        output: 'a.sh: 1: Syntax error: "(" unexpected',
        files: { 'a.sh': 'a=(1 2)\n' },
        programs: ['bash'],
        fix: 'bash a.sh',
      },
      {
        command: './a.py',
        output: "./a.py: line 1: syntax error near unexpected token `1'",
        files: { 'a.py*': 'print(1)\n' },
        programs: ['python3'],
        fix: 'python3 ./a.py',
      },
    ],
    quiet: [{ files: { 'a.sh': 'echo (\n' } }, { command: 'make', output: '/bin/sh: 1: source: not found' }],
  },
};
