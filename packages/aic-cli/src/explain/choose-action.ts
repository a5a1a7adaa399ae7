import type { RatedFix } from '@aic/engine/explain/explanation';
import { readLine } from '../ui/read-line.ts';
import { styleFor } from '@aic/plugin-sdk/terminal/style';
import type { Terminal } from '../ui/terminal.ts';
import { renderFixes } from './render-explanation.ts';

export type Action = { kind: 'run'; fix: RatedFix } | { kind: 'edit'; fix: RatedFix } | { kind: 'ask' };

interface Choices {
  isOfferable: (fix: RatedFix) => boolean;
  canAsk: boolean;
  /** Whether to show the fixes before asking. */
  restate: boolean;
}

/** Asks what to do with the fixes. It takes a whole line, so that keys typed ahead for the shell accept nothing. */
export async function chooseAction(
  terminal: Terminal,
  fixes: readonly RatedFix[],
  { isOfferable, canAsk, restate }: Choices,
): Promise<Action | undefined> {
  const style = styleFor(terminal.output);
  const numbers = fixes.flatMap((fix, index) => (isOfferable(fix) ? [index + 1] : []));
  const [first] = numbers;
  if (first === undefined) return undefined;
  if (restate) terminal.output.write(`${renderFixes(fixes, style).join('\n')}\n`);

  const keys = [
    'y = run',
    ...(numbers.length > 1 ? [`${numbers.slice(1).join(', ')} = that fix`] : []),
    'e = edit',
    ...(canAsk ? ['a = ask the model'] : []),
  ];
  terminal.output.write('\n');
  const question = `${style.bold(fixes.length > 1 ? `Run fix ${first}?` : 'Run it?')} ${style.dim(`(${keys.join(', ')})`)} [y/N] `;
  const answer = (await readLine(terminal, question))?.trim().toLowerCase() ?? '';
  if (canAsk && /^a(?:sk)?$/.test(answer)) return { kind: 'ask' };

  const [matched, verb, number] = /^(y|yes|e|edit)? ?(\d)?$/.exec(answer) ?? [];
  const fix = fixes[Number(number ?? first) - 1];
  if (!matched || !fix || !isOfferable(fix)) return undefined;
  return verb?.startsWith('e') ? { kind: 'edit', fix } : { kind: 'run', fix };
}
