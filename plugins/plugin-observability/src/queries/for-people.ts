import type { Host } from '@aic/plugin-sdk';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { logTable, patternTable } from '../logs/log-table.ts';
import { seriesTable } from '../series/series-table.ts';
import { localTime, someOf } from '../wording.ts';
import type { Answer } from './answer.ts';
import { caveatsOf, isEmpty, scopeOf } from './scope.ts';

const SERIES_SHOWN = 50;
const VALUES_SHOWN = 10;

export interface View {
  /** How many series or names to show. */
  limit?: number;
  patterns?: boolean;
}

/** An answer for a terminal, with no escape or secret: its rows, and the remarks that go below them. */
export function forPeople(host: Host, answer: Answer, view: View): { rows: string[]; remarks: string[] } {
  const { limit = answer.kind === 'series' ? SERIES_SHOWN : Infinity } = view;
  const clean = (text: string): string => host.forTerminal(text);
  const all = answer.kind === 'logs' ? 0 : (answer.kind === 'series' ? answer.series : answer.names).length;
  const which = answer.kind === 'series' ? 'most notable' : 'first';
  return {
    rows: isEmpty(answer) ? [] : rowsOf(host, answer, { ...view, limit }),
    remarks: [
      clean(scopeOf(answer, localTime)),
      ...(all > limit ? [`Showing ${limit}, the ${which}; --limit shows more.`] : []),
      ...caveatsOf(answer, clean),
      ...(isEmpty(answer) && answer.kind !== 'names' ? ['--discover lists the names that a query can use.'] : []),
    ],
  };
}

function rowsOf(host: Host, answer: Answer, { limit, patterns }: View & { limit: number }): string[] {
  if (answer.kind === 'series') return seriesTable(host, answer, limit);
  if (answer.kind === 'logs') return (patterns ? patternTable : logTable)(host, answer.lines);
  const rows = answer.names.slice(0, limit).map(({ name, details }) => [name, someOf(details, VALUES_SHOWN)]);
  return formatTable(rows.map((row) => row.map((cell) => host.forTerminal(cell))));
}
