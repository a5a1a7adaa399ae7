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
export function lineOf({ _index, _source = {}, sort = [] }: Hit, timeFields: readonly string[]): LogLine {
  const fields = new Map(flatten(_source, '', DEEPEST));
  // A document that lacks a time field sorts by a number that is no date.
  const times = timeFields.map((name, place) =>
    new Date(typeof sort[place] === 'number' ? sort[place] : (fields.get(name) ?? NaN)).getTime(),
  );
  const used = times.findIndex((time) => !Number.isNaN(time));
  const rest: Labels = Object.fromEntries([...fields].filter(([name]) => name !== timeFields[used]));
  const origin: Labels = _index === undefined ? {} : { _index };
  const at = times[used];
  const messageField = MESSAGE_FIELDS.find((name) => name in rest);
  if (messageField === undefined) return { at, text: JSON.stringify(rest), labels: origin };
  const { [messageField]: text = '', ...labels } = rest;
  return { at, text, labels: { ...labels, ...origin } };
}

function flatten(object: object, prefix: string, depth: number): [string, string][] {
  return Object.entries(object).flatMap(([key, value]: [string, unknown]): [string, string][] => {
    if (value === null) return [];
    if (typeof value === 'object' && !Array.isArray(value) && depth > 0)
      return flatten(value, `${prefix}${key}.`, depth - 1);
    return [[prefix + key, typeof value === 'string' ? value : JSON.stringify(value)]];
  });
}
