const ERROR_LEVEL =
  /\b(?:ERROR|FATAL|CRIT(?:ICAL)?|PANIC|SEVERE|EMERG)\b|[[:](?:error|crit|alert|emerg)\]|\b(?:[Ee]rror|[Ff]atal|panic): |\b(?:level|severity)"?[=:] ?"?(?:error|fatal|crit)/;
const NUMERIC_TIME = /(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,]\d{1,9})? ?(Z|UTC|[+-]\d\d:?\d\d)?/;
const SYSLOG_TIME = /\b([A-Z][a-z]{2} [ \d]\d) (\d\d:\d\d:\d\d)(?:\.\d{1,9})?(?: (\d{4})\b)?/;
const DAY_FIRST_TIME = /\b(\d\d)[-/ ]([A-Z][a-z]{2})[-/ ](\d{4})[: ](\d\d:\d\d:\d\d)(?:[.,]\d{1,9})?( UTC| [+-]\d{4})?/;
/** In seconds, whatever finer digits follow. */
const UNIX_TIME = /\b(?:ts|time|timestamp)"?[=:] ?(\d{10})/;
const TIME_WITHIN = 120;
const DAY_MS = 86_400_000;

/** A log's error lines since a time. A line with no time of its own has that of the line before, or else the file's. */
export function recentErrors(log: string, sinceMs: number, modified: Date): string[] {
  let time = modified.getTime();
  return log.split(/\r?\n/).filter((line) => {
    time = timeOf(line.slice(0, TIME_WITHIN), modified) || time;
    return time >= sinceMs && readsAsError(line);
  });
}

export function readsAsError(line: string): boolean {
  return ERROR_LEVEL.test(line);
}

/** NaN if there is none. A time with no zone is local. */
function timeOf(start: string, modified: Date): number {
  const [, year, month = '', day = '', clock = '', zone = ''] = NUMERIC_TIME.exec(start) ?? [];
  if (year) return Date.parse(`${year}-${month}-${day}T${clock}${zone === 'UTC' ? 'Z' : zone}`);

  const dayFirst = DAY_FIRST_TIME.exec(start);
  if (dayFirst) return Date.parse(dayFirst.slice(1).join(' '));
  const unix = UNIX_TIME.exec(start);
  if (unix) return Number(unix[1]) * 1000;

  const [, date, time = '', statedYear] = SYSLOG_TIME.exec(start) ?? [];
  if (!date) return NaN;
  const inYear = (number: number): number => Date.parse(`${date} ${number} ${time}`);
  if (statedYear) return inYear(Number(statedYear));
  const thisYear = inYear(modified.getFullYear());
  return thisYear > modified.getTime() + DAY_MS ? inYear(modified.getFullYear() - 1) : thisYear;
}
