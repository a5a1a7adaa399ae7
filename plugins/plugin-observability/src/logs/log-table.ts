import type { Host } from '@aic/plugin-sdk';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { presentableLabels } from '../labels.ts';
import type { LogLine } from '../queries/answer.ts';
import { localTime } from '../wording.ts';
import { foldLines } from './patterns.ts';

const MOST_COLUMNS = 3;
const MOST_VALUES = 20;
const WIDEST_VALUE = 40;

/** Lines for people: the time, the few labels that tell the sources apart, and the text whole. */
export function logTable(host: Host, lines: readonly LogLine[]): string[] {
  const columns = tellingLabels(lines);
  const prefixes = formatTable(
    lines.map(({ at, labels }) => {
      const shown = presentableLabels(host, Object.fromEntries(columns.map((name) => [name, labels[name] ?? '-'])));
      // The last cell has the others padded.
      return [timeOf(at), ...Object.values(shown), '|'];
    }),
  );
  return lines.map(({ text }, index) => {
    const prefix = prefixes[index]?.slice(0, -1) ?? '';
    return prefix + host.forTerminal(text).trimEnd().replaceAll('\n', '\n    ');
  });
}

export function patternTable(host: Host, lines: readonly LogLine[]): string[] {
  const rows = foldLines(host, lines).map(({ pattern, lines: alike }) => [
    String(alike.length),
    timeOf(alike[0]?.at),
    timeOf(alike.at(-1)?.at),
    pattern,
  ]);
  return formatTable([['COUNT', 'FIRST', 'LAST', 'PATTERN'], ...rows]);
}

/** Short labels that take a few values: a level, a service, a pod. */
function tellingLabels(lines: readonly LogLine[]): string[] {
  const values = new Map<string, Set<string>>();
  for (const { labels } of lines) {
    for (const [name, value] of Object.entries(labels))
      values.set(name, (values.get(name) ?? new Set<string>()).add(value));
  }
  return [...values]
    .filter(([name, seen]) => !name.startsWith('_') && seen.size > 1 && seen.size <= MOST_VALUES)
    .filter(([, seen]) => [...seen].every(({ length }) => length <= WIDEST_VALUE))
    .sort(([, a], [, b]) => a.size - b.size)
    .slice(0, MOST_COLUMNS)
    .map(([name]) => name);
}

function timeOf(at: number | undefined): string {
  return at === undefined ? '-' : localTime(at);
}
