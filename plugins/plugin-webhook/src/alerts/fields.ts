import { stripEscapes } from '@aic/plugin-sdk/terminal/escapes';

export type Fields = Record<string, unknown>;

const SHORT = 200;
export const LONG = 1000;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** The first value that is a number or has text in it, as one bounded line. */
export function firstText(values: readonly unknown[], limit = SHORT): string | undefined {
  for (const value of values) {
    if (typeof value !== 'string' && typeof value !== 'number') continue;
    const line = stripEscapes(String(value)).replace(/\s+/g, ' ').trim();
    if (line !== '') return clip(line, limit);
  }
  return undefined;
}

/** Senders write the year 1 for a time that they do not know. */
export function timeOf(value: unknown): string | undefined {
  const time = typeof value === 'string' ? Date.parse(value) : NaN;
  return time > 0 ? new Date(time).toISOString() : undefined;
}

/** Never cuts inside a run of ASCII, because the redactor would not know half a secret. */
function clip(line: string, limit: number): string {
  if (line.length <= limit) return line;
  let end = limit - 1;
  while (end > 0 && /[!-~\ud800-\udbff]/.test(line.charAt(end - 1))) end--;
  // A slice would keep the whole of the line in memory.
  return Buffer.from(`${line.slice(0, end)}…`).toString();
}
