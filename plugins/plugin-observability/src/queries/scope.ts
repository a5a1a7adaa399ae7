import { clip, count, moment } from '../wording.ts';
import type { Answer } from './answer.ts';

const MOST_WARNINGS = 3;

/** How much came, from where and for what time. */
export function scopeOf(answer: Answer, timeOf: (milliseconds: number) => string = moment): string {
  const { backend, range } = answer;
  const during = range ? `, ${range.from > 0 ? `${timeOf(range.from)} ` : 'up '}to ${timeOf(range.to)}` : '';
  const step = answer.kind === 'series' && answer.stepSecs ? `, every ${answer.stepSecs} s` : '';
  return `${sizeOf(answer)} from ${backend}${during}${step}.`;
}

/** What must not be missed, above all that data may be missing. `clean` takes out secrets. */
export function caveatsOf({ partial, notes }: Answer, clean: (text: string) => string): string[] {
  const reasons = partial.slice(0, MOST_WARNINGS).map((reason) => clip(clean(reason), 300));
  return [...(reasons.length > 0 ? [`This result may be partial: ${reasons.join('; ')}`] : []), ...notes.map(clean)];
}

export function isEmpty(answer: Answer): boolean {
  if (answer.kind === 'series') return answer.series.length === 0;
  return (answer.kind === 'logs' ? answer.lines : answer.names).length === 0;
}

function sizeOf(answer: Answer): string {
  if (answer.kind === 'series') return `${answer.series.length || 'No'} series`;
  if (answer.kind === 'names') return `${answer.names.length || 'No'} ${answer.of}`;
  const { lines, truncated, total } = answer;
  if (!truncated) return lines.length > 0 ? count(lines.length, 'line') : 'No lines';
  return `Only the newest ${count(lines.length, 'line')} (${total === undefined ? 'more may match' : `${total} match`})`;
}
