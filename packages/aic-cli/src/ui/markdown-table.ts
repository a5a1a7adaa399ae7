import type { Style } from '@aic/plugin-sdk/terminal/style';
import { visibleWidth, wrapTextWithAnsi } from '@earendil-works/pi-tui/dist/utils.js';
import { paintSpans } from './markdown-spans.ts';
import { GLUE } from './wrap-prose.ts';

/** Models leave the pipes of a command unescaped, so a code span is taken whole. */
const CELL = /\|((?:\\\||`[^`]*`|[^|])*)/g;
const DELIMITER = /^:?-+:?$/;
const INDENT = '  ';
const GAP = '  ';
/** Prose that is wrapped to less is harder to read than a list. */
const MIN_WRAPPED = 16;

/** The rows of a table that fit `width`; undefined if the lines are no table. */
export function renderTable(lines: readonly string[], style: Style, width: number): string[] | undefined {
  const [head, delimiters, ...body] = lines.map(cellsOf);
  if (!head || !delimiters?.length || !delimiters.every((cell) => DELIMITER.test(cell))) return undefined;
  const paint = (cell: string): string => paintCell(cell, style);
  const rows = [head.map((cell) => paint(cell.replaceAll('**', ''))), ...body.map((row) => row.map(paint))];
  const widths = columnWidths(rows, width);
  const rendered = widths ? asColumns(rows, widths, delimiters, style) : asRecords(rows, style);
  return rendered.map((row) => row.replaceAll(GLUE, ' ').trimEnd());
}

function cellsOf(line: string): string[] {
  const cells = [...line.trim().matchAll(CELL)].map(([, cell = '']) => cell.trim().replaceAll('\\|', '|'));
  return cells.at(-1) === '' ? cells.slice(0, -1) : cells;
}

function paintCell(cell: string, style: Style): string {
  const text = cell
    .replaceAll('\t', ' ')
    .replace(/`[^`]*`|\s*<br ?\/?>\s*/g, (part) => (part.startsWith('`') ? part.replaceAll(' ', GLUE) : '\n'));
  return text
    .split('\n')
    .map((line) => paintSpans(line, style))
    .join('\n');
}

/** The widest columns give way first. Undefined if that would break a word. */
function columnWidths(rows: readonly string[][], width: number): number[] | undefined {
  const columns: { least: number; full: number }[] = [];
  const widest = (parts: string[]): number => parts.reduce((most, part) => Math.max(most, visibleWidth(part)), 0);
  for (const row of rows) {
    for (const [index, cell] of row.entries()) {
      const column = (columns[index] ??= { least: 1, full: 1 });
      column.full = Math.max(column.full, widest(cell.split('\n')));
      column.least = Math.max(column.least, widest(cell.split(/[ \n]/)));
    }
  }
  const room = width - INDENT.length - GAP.length * (columns.length - 1);
  for (let limit = Math.max(room, MIN_WRAPPED); limit >= MIN_WRAPPED; limit--) {
    const widths = columns.map(({ least, full }) => Math.max(least, Math.min(full, limit)));
    if (widths.reduce((sum, each) => sum + each, 0) <= room) return widths;
  }
  return undefined;
}

function asColumns([head = [], ...body]: string[][], widths: number[], delimiters: string[], style: Style): string[] {
  const layOut = (row: string[]): string[] => {
    const cells = widths.map((width, column) => wrapCell(row[column] ?? '', width));
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) => {
      const parts = widths.map((width, column) => align(cells[column]?.[line] ?? '', width, delimiters[column]));
      return INDENT + parts.join(GAP).trimEnd();
    });
  };
  const rule = INDENT + style.dim(widths.map((width) => '─'.repeat(width)).join(GAP));
  const titles = layOut(head).map((line) => INDENT + style.bold(line.slice(INDENT.length)));
  return [...titles, rule, ...body.flatMap(layOut)];
}

/** A span that goes on in the next row must not run into the column beside it. */
function wrapCell(cell: string, width: number): string[] {
  const rows = wrapTextWithAnsi(cell, width);
  return rows.length > 1 && cell.includes('\x1b') ? rows.map((row) => `${row}\x1b[0m`) : rows;
}

function align(text: string, width: number, delimiter = ''): string {
  const spare = Math.max(0, width - visibleWidth(text));
  const before = !delimiter.endsWith(':') ? 0 : delimiter.startsWith(':') ? spare >> 1 : spare;
  return ' '.repeat(before) + text + ' '.repeat(spare - before);
}

/** For a window with no room for columns: each row is a paragraph of titles and values. */
function asRecords([head = [], ...body]: string[][], { bold }: Style): string[] {
  if (body.length === 0) return head;
  return body.flatMap((row, index) => [
    ...(index > 0 ? [''] : []),
    ...row.map((cell, column) => (head[column] ? `${bold(`${head[column]}:`)} ${cell}` : cell)),
  ]);
}
