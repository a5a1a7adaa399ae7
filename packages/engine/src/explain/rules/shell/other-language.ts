import type { PatternRule } from '@aic/plugin-sdk';
import { programName } from '../matching/invocation.ts';
import { readScript } from './script-file.ts';

const LANGUAGES = ['python', 'node', 'ruby', 'perl', 'php', 'bash', 'sh'];

export const otherLanguage: PatternRule = {
  id: 'shell.other-language',
  pattern: /^(?:Syntax|Name|Reference)Error\b|ERR_UNKNOWN_FILE_EXTENSION\]/,
  explain(_, { command, machine, rename }) {
    const [script] = command?.args ?? [];
    if (!script || !command || !['python', 'node'].includes(command.program)) return undefined;
    const runner = readScript(machine, script.value)?.runner;
    if (runner === undefined || programName(runner) === command.program || !LANGUAGES.includes(programName(runner)))
      return undefined;
    return {
      cause: `\`${script.value}\` is written for ${runner}, but was run by ${command.program}.`,
      fixes: [{ command: rename(command.name, runner), why: `Run it with ${runner}.` }],
    };
  },
  examples: {
    fires: [
      {
        command: 'python3 a.sh',
        output: 'SyntaxError: invalid syntax',
        files: { 'a.sh': 'echo "a"' },
        programs: ['bash', 'python3'],
        fix: 'bash a.sh',
      },
    ],
    quiet: [{ files: { 'a.sh': '#!/usr/bin/env python3' } }],
  },
};
