import type { Failure, Hit, OpenRule } from '@aic/plugin-sdk';
import { listOf } from '../advice/prose.ts';
import { argumentFor } from '../advice/words.ts';
import { intendedProgram } from './intended-program.ts';

export const COMMAND_NOT_FOUND = [
  /^(?:\S+:(?: line \d+:)? )?([^ /:]+): command not found$/,
  /^\S+ command not found: ([^ /]+)$/,
  /^\S+: \d+: (?:exec: )?([^ /:]+): not found$/,
  /^(?:fish: )?Unknown command[:.] '?([^ /']+)(?:' exists but.*)?'?$/,
  /^Command '([^ /']+)' not found/,
  /^(?:env|xargs|nohup|timeout|g?make(?:\[\d+\])?): (?:failed to run command )?['‘]?([^ /'’.]+)['’]?: (?:No such file or directory|Command not found)$/,
];

export const unknownCommand: OpenRule = {
  id: 'shell.unknown-command',
  match(failure) {
    const { command, local, lines, machine, record, rename } = failure;
    const hit = failure.find(COMMAND_NOT_FOUND);
    // A shell hook alone records no output.
    const name = hit?.first ?? (lines.length === 0 && record.exit_code === 127 ? command?.name.value : undefined);
    if (name === undefined || name.includes('/')) return undefined;
    const handedOn = command?.program === 'xargs' ? argumentFor(command, name) : undefined;
    const word = command?.name.value === name ? command.name : handedOn;
    if (hit && !word && !endedTheRun(failure, hit)) return undefined;
    if (!local) return { cause: `The command \`${name}\` was not found on PATH.`, evidence: [hit] };

    const path = machine.which(name);
    if (path !== undefined) {
      if (!word || !command?.elevated) return undefined;
      return {
        cause: `\`${name}\` is at ${path}, but sudo searches a PATH of its own.`,
        evidence: [hit],
        fixes: [{ command: rename(word, path), why: 'Give sudo the whole path.' }],
      };
    }
    const answer = intendedProgram(failure, name, word);
    if (!answer && !hit) return undefined;
    const cause = `The command \`${name}\` was not found: it is not installed, or its folder is not on PATH.`;
    const others = COMMAND_NOT_FOUND.flatMap(failure.search).filter(
      ({ first }) => first !== name && record.command?.includes(first),
    );
    // With only one of them mended, the line would fail again.
    if (others.length > 0)
      return {
        cause: `${answer?.cause ?? cause} ${listOf(others.map(({ first }) => first))} was not found either.`,
        evidence: [hit, ...others],
      };
    return { cause, ...answer, evidence: [hit] };
  },
  examples: {
    fires: [
      {
        command: 'A=1 gti log "a b" | cat',
        output: 'bash: gti: command not found',
        programs: ['git'],
        fix: 'A=1 git log "a b" | cat',
      },
      { command: 'sl -l', output: 'zsh: command not found: sl', programs: ['ls', 'nl', 'ss'], fix: 'ls -l' },
      { command: `sh -c 'mkae all'`, output: 'sh: 1: mkae: not found', programs: ['make'], fix: `sh -c 'make all'` },
      { command: 'python a.py', output: 'fish: Unknown command: python', programs: ['python3'], fix: 'python3 a.py' },
      { command: 'gti status', output: '', exitCode: 127, programs: ['git'], fix: 'git status' },
      { command: 'htop', output: 'aic: htop: command not found', programs: ['top'], cause: 'not installed' },
      { command: 'nosuch', output: 'bash: nosuch: command not found', programs: ['touch'], cause: 'not installed' },
      { command: 'mr notes', output: 'aic: mr: command not found', programs: ['rm'], cause: '`rm`' },
      { command: 'go.sh', output: 'bash: go.sh: command not found', files: { 'go.sh*': '' }, fix: './go.sh' },
      {
        command: 'ls | xargs gerp a',
        output: 'xargs: gerp: No such file or directory',
        programs: ['grep'],
        fix: 'ls | xargs grep a',
      },
      { command: 'ls | xargs mr', output: 'xargs: mr: No such file or directory', programs: ['rm'], cause: '`rm`' },
      { command: 'gi tlog', output: 'bash: gi: command not found', programs: ['git'], fix: 'git log' },
      { command: 'gti stauts', output: 'bash: gti: command not found', programs: ['git'], fix: 'git status' },
      { command: 'gti rseet --hard', output: 'bash: gti: command not found', programs: ['git'], cause: '`git`' },
      {
        command: 'cta a | gerp b',
        output: 'bash: cta: command not found\nbash: gerp: command not found',
        programs: ['cat', 'grep'],
        cause: 'not found either',
      },
      {
        command: 'for a in b; do cta $a; done',
        output: 'bash: cta: command not found',
        programs: ['cat'],
        fix: 'for a in b; do cat $a; done',
      },
      { command: 'cd..', output: 'bash: cd..: command not found', fix: 'cd ..' },
      { command: '$ ls -l', output: 'bash: $: command not found', fix: 'ls -l' },
      { command: 'N = 3', output: 'bash: N: command not found', fix: 'N=3' },
      {
        command: 'bash a',
        output: 'a: line 1: N: command not found',
        exitCode: 127,
        files: { a: 'N = 3' },
        cause: 'spaces',
      },
      { command: 'sudo tool', output: 'sudo: tool: command not found', programs: [], cause: 'not installed' },
    ],
    quiet: [
      { command: './ci.sh', output: './ci.sh: line 2: gti: command not found\nerror: the schema is out of date' },
      { command: 'docker run app gti', output: 'bash: gti: command not found' },
    ],
  },
};

/** A script goes on after a missing command, unless that was its last or it stops on errors. Then its status is 127. */
function endedTheRun({ record, local, lines, search }: Failure, hit: Hit): boolean {
  return (
    record.exit_code === 127 ||
    search(/(?:Error|code|status) 127\b/).length > 0 ||
    (!local && lines.at(-1)?.line === hit.line)
  );
}
