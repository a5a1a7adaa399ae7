import type { Finding } from '../contract/finding-rule.ts';
import { styleFor } from './style.ts';

export const INDENT = '      ';

export interface Screen {
  isTTY?: boolean;
  columns?: number;
}

/** A finding as `aic diagnose` prints it. */
export function renderFinding(finding: Finding, screen: Screen): string[] {
  const style = styleFor(screen);
  const { severity, confidence, message, evidence, effects, suggested_followup: next } = finding;
  const label = severity === 'crit' ? style.red('CRIT') : style.yellow('WARN');
  const [first = '', ...rest] = wrap(confidence === 'low' ? `${message} (A guess.)` : message, INDENT, screen);
  return [
    `${label}  ${style.bold(first.trimStart())}`,
    ...rest.map(style.bold),
    ...evidence.flatMap((line) => wrap(line, INDENT, screen).map(style.dim)),
    ...effects.flatMap((effect) => wrap(`Also: ${effect.message}`, INDENT, screen)),
    // Not wrapped, so that the command in it can be copied whole.
    ...(next === null ? [] : [`${INDENT}${style.cyan('Next:')} ${next}`]),
  ];
}

/** Breaks at spaces, and only on a terminal: a pipe gets whole lines to search. */
export function wrap(text: string, indent: string, { isTTY, columns }: Screen): string[] {
  if (text === '') return [];
  const width = isTTY && columns ? columns - 1 : Infinity;
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const line = lines.pop();
    if (line === undefined) lines.push(indent + word);
    else lines.push(...(line.length + word.length < width ? [`${line} ${word}`] : [line, indent + word]));
  }
  return lines;
}
