import type { Mark } from './marks.ts';

const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs;
/** One command of a line, after the separator that leads to it. */
const COMMAND = /([;&|\n()`]*)([^;&|\n()`]*)/g;
/** Words that may stand before a program's name. */
const LEAD_IN =
  /^(?:\w+=.*|-.*|\d+[smh]?|[!{]|and|or|not|if|then|else|do|time|timeout|command|exec|env|sudo|nice|nohup|node)$/s;
const AIC = /(?:^|\/)aic(?:\.cjs)?$/;

/** Whether any command of this line is aic. Such a line is never the one to explain. */
export function runsAic(line: string | null): boolean {
  return line !== null && findAic(line) !== undefined;
}

/** The command line that an end mark reports; undefined if it is not one to record. */
export function reportedCommand({ command, part }: Mark): string | undefined {
  if (command === undefined || part === undefined) return command?.trim() || undefined;
  const place = findAic(command);
  // Where aic is not to be seen, an alias or a function called it.
  if (part === 'rest') return place ? command.slice(place.start).trim() : 'aic';
  return (place && command.slice(0, place.separator).trim()) || undefined;
}

function findAic(line: string): { separator: number; start: number } | undefined {
  const unquoted = line.replace(QUOTED, (quoted) => quoted.replace(/[^\w/.]/g, '\0'));
  for (const { 1: separator = '', 2: command = '', index } of unquoted.matchAll(COMMAND)) {
    const words = command.replaceAll('\0', '').trim().split(/\s+/);
    const program = words.find((word) => !LEAD_IN.test(word)) ?? '';
    const isLookUp = words[0] === 'command' && /^-[vVsq]/.test(words[1] ?? '');
    if (AIC.test(program) && !isLookUp) return { separator: index, start: index + separator.length };
  }
  return undefined;
}
