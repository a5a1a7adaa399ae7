import type { OpenRule } from '@aic/plugin-sdk';
import { findOption } from '../advice/words.ts';

const NO_MATCH = 'no line matches';
const DIFFER = 'the files differ';
/** What exit 1 means, for the programs that answer a question with it. */
const MEANINGS = new Map([
  ['grep', NO_MATCH],
  ['egrep', NO_MATCH],
  ['rg', NO_MATCH],
  ['diff', DIFFER],
  ['cmp', DIFFER],
  ['test', 'the condition is false'],
  ['[', 'the condition is false'],
  ['pgrep', 'no process matches'],
  ['pidof', 'no process has that name'],
  ['which', 'no such program is on PATH'],
]);

export const negativeAnswer: OpenRule = {
  id: 'exit.negative-answer',
  match({ command, lines, record, sh }) {
    const line = record.command?.trimEnd() ?? '';
    // In a longer line, the status may be another command's.
    if (!command || record.exit_code !== 1 || !line.endsWith(sh`${command}` ?? '') || /&&|;/.test(line))
      return undefined;
    const isGitDiff = command.verb?.value === 'diff' && findOption(command, /^--(?:exit-code|quiet)$/) !== undefined;
    const meaning = command.program === 'git' && isGitDiff ? DIFFER : MEANINGS.get(command.program);
    const hasComplaint = lines.some(({ text }) => /^(?:\S*sh|sudo|diff|cmp|fatal|error): /.test(text));
    if (meaning === undefined || (meaning === DIFFER ? hasComplaint : lines.length > 0)) return undefined;
    // With no output captured, an earlier command of the pipeline may have complained.
    if (line.includes('|') && record.capture_quality === 'MetadataOnly') return undefined;
    return {
      cause: `Nothing broke: \`${command.program}\` exits with 1 to say that ${meaning}.`,
      evidence: lines.slice(0, 3),
    };
  },
  examples: {
    fires: [
      { command: 'ps ax | grep [n]ginx', output: '', cause: NO_MATCH },
      { command: 'diff a b', output: '1c1\n< ok\n---\n> curl: (6) Could not resolve host: api', cause: DIFFER },
    ],
    quiet: [
      { exitCode: 2 },
      { command: 'cat a | grep b', output: 'cat: a: Is a directory' },
      { command: 'false && grep a b' },
    ],
  },
};
