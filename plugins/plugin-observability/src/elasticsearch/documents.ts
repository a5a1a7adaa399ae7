import type { Labels } from '../labels.ts';
import type { LogLine } from '../queries/answer.ts';

const MESSAGE_FIELDS = ['message', 'msg', 'log', 'body', 'Body', 'text', 'event.original'];
const DEEPEST = 8;

interface Hit {
  _index?: string;
  _source?: Record<string, unknown>;
  sort?: unknown[];
}

/** A document as a line: its message, or all of it if it has none. */
export function lineOf({ _index, _source = {}, sort = [] }: Hit, timeField: string | undefined): LogLine {
  const fields = flatten(_source, '', DEEPEST);
  // A document with no time sorts by a number that is no date.
  const at = new Date(
    typeof sort[0] === 'number' ? sort[0] : (Object.fromEntries(fields)[timeField ?? ''] ?? NaN),
  ).getTime();
  const rest: Labels = Object.fromEntries(fields.filter(([name]) => name !== timeField));
  const origin: Labels = _index === undefined ? {} : { _index };
  const dated = Number.isNaN(at) ? {} : { at };
  const messageField = MESSAGE_FIELDS.find((name) => name in rest);
  if (messageField === undefined) return { ...dated, text: JSON.stringify(rest), labels: origin };
  const { [messageField]: text = '', ...labels } = rest;
  return { ...dated, text, labels: { ...labels, ...origin } };
}

function flatten(object: object, prefix: string, depth: number): [string, string][] {
  return Object.entries(object).flatMap(([key, value]: [string, unknown]): [string, string][] => {
    if (value === null) return [];
    if (typeof value === 'object' && !Array.isArray(value) && depth > 0)
      return flatten(value, `${prefix}${key}.`, depth - 1);
    return [[prefix + key, typeof value === 'string' ? value : JSON.stringify(value)]];
  });
}
