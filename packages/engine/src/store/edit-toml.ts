import { isDeepStrictEqual } from 'node:util';
import { parse } from 'toml';
import { dottedKey, isTable } from '../config/toml-keys.ts';
import { keepingHeadings } from './table-headings.ts';

type Table = Record<string, unknown>;

/** `text`, changed so that it reads as `wanted`, with its comments kept. Undefined if that could not be done. */
export async function editToml(text: string, wanted: Table): Promise<string | undefined> {
  const { patch } = await import('@decimalturn/toml-patch');
  const edit = (start: string): string => patch(start, structuredClone(wanted));
  // The library writes a new table inline, so it is first given a header to fill in, where TOML allows one.
  const attempts = [withHeaders(text, wanted), text].map((start) => () => keepingHeadings(start, edit));
  // What looks like a heading may be inside a string of several lines.
  for (const attempt of [...attempts, () => edit(text)]) {
    try {
      const edited = attempt();
      if (isDeepStrictEqual(structuredClone(parse(edited)), structuredClone(wanted))) return edited;
    } catch {
      continue;
    }
  }
  return undefined;
}

function withHeaders(text: string, wanted: Table): string {
  const headers = missingTables(parse(text) as Table, wanted, []).map((path) => `[${dottedKey(path)}]\n`);
  if (headers.length === 0) return text;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const before = text.trim() === '' ? '' : `${text.trimEnd()}${newline}${newline}`;
  return before + headers.join('\n').replaceAll('\n', newline);
}

/** The tables that get their first plain value. */
function missingTables(present: unknown, wanted: Table, path: string[]): string[][] {
  const hasValues = (table: unknown): boolean => isTable(table) && !Object.values(table).every(isTable);
  const isEmpty = isTable(present) && Object.keys(present).length === 0;
  const own = path.length > 0 && hasValues(wanted) && !hasValues(present) && !isEmpty ? [path] : [];
  const below = Object.entries(wanted).flatMap(([key, child]) =>
    isTable(child) ? missingTables(isTable(present) ? present[key] : undefined, child, [...path, key]) : [],
  );
  return [...own, ...below];
}

export async function formatToml(table: Table): Promise<string> {
  return (await editToml('', table)) ?? (await import('@decimalturn/toml-patch')).stringify(table);
}
