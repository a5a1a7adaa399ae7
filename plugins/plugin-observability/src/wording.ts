const PREFIXES = ['', 'k', 'M', 'G', 'T', 'P'];

/** Four significant digits, with a decimal prefix from 100,000 up. */
export function amount(value: number): string {
  if (!Number.isFinite(value)) return exact(value);
  const size = Math.abs(value);
  if (size < 1e5) return String(size >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
  const power = Math.floor(Math.log10(size) / 3);
  const prefix = PREFIXES[power];
  return prefix ? `${Number((value / 1000 ** power).toPrecision(4))}${prefix}` : value.toPrecision(4);
}

/** As Prometheus writes it, less the noise in the last digits. */
export function exact(value: number): string {
  if (Math.abs(value) === Infinity) return value > 0 ? '+Inf' : '-Inf';
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
}

/** RFC 3339 in UTC, to the second. */
export function moment(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+Z$/, 'Z');
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** The first few of a list, and how many more there are. */
export function someOf(items: readonly string[], limit: number): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? ` and ${items.length - limit} more` : '');
}

/** On the user's own clock, with the date unless it is today's. */
export function localTime(milliseconds: number): string {
  const local = (time: number): string => new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString();
  const [text, today] = [local(milliseconds), local(Date.now()).slice(0, 10)];
  return text.slice(text.startsWith(today) ? 11 : 0, 19).replace('T', ' ');
}
