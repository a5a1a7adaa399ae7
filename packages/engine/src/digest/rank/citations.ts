import type { Citation } from '../digest.ts';
import { after, before } from './neighbours.ts';
import type { Reading } from './reading.ts';

const MAX_CITATIONS = 5;
const QUOTED_PLACE = /File "([^"<]+)", line (\d+)/;
const PLACE =
  /(?:^|[\s('"[])(?:file:\/\/)?((?:[A-Z]:\\)?[\w./\\@+~-]{0,300}(?:\w\.[A-Za-z][\w+]{0,7}|[Mm]akefile|Dockerfile))(?::\[?|\(|: line | line )(\d{1,7})(?!\d|\.\d)/;
const HOST = /\.(?:com|org|net|io|dev|local|internal)$/;
const LIBRARY =
  /node_modules|node:|(?:site|dist)-packages|\/lib\/python\d|\/usr\/(?:include|lib|share|local\/(?:go|lib))|\/rustc\/|\.cargo\/registry|\/pkg\/mod\/|\/src\/(?:runtime|testing)\/|\/gems\/|\/libsanitizer\/|sysdeps\/|^at (?:java|jdk|sun|org\.(?:junit|apache|gradle|springframework|opentest4j))[\w.]*[./]/;

export function citationIn({ message }: Reading): Citation | undefined {
  const [, file, line] = QUOTED_PLACE.exec(message) ?? PLACE.exec(message) ?? [];
  return file === undefined || HOST.test(file) ? undefined : { file, line: Number(line) };
}

export function citesOwnCode(reading: Reading): boolean {
  return citationIn(reading) !== undefined && !LIBRARY.test(reading.message);
}

/** The frames of an error's stack, innermost first: Python prints them above the error, the others below. */
export function framesOf(readings: readonly Reading[], error: Reading): Reading[] {
  const startsAnother = ({ role }: Reading): boolean =>
    role !== undefined && role !== 'harmless' && role !== 'complaint';
  const until = (lines: Reading[]): Reading[] => {
    const end = lines.findIndex(startsAnother);
    return end === -1 ? lines : lines.slice(0, end);
  };
  const above = until(before(readings, error, 80)).filter(({ message }) => QUOTED_PLACE.test(message));
  if (error.role === 'exception' && above.length > 0) return above;
  const reach = error.role === 'exception' || /^panic|Sanitizer/.test(error.message) ? 30 : 3;
  const below = until(after(readings, error, reach)).filter(citationIn);
  // Node prints the place of an uncaught error above it, with the source and a caret between.
  const header = before(readings, error, 5).filter(({ message }) => /^\S+\.\w+:\d+$/.test(message));
  return [...below, ...header];
}

export function findCitations(readings: readonly Reading[], evidence: readonly Reading[]): Citation[] {
  const [lead, ...others] = evidence;
  if (!lead) return [];
  const citing = [lead, ...framesOf(readings, lead), ...others.filter(({ role }) => role !== 'verdict')];
  const places = new Map<string, Citation>();
  for (const reading of [...citing.filter(citesOwnCode), ...citing]) {
    const citation = citationIn(reading);
    if (citation) places.set(`${citation.file}:${citation.line}`, citation);
  }
  return [...places.values()].slice(0, MAX_CITATIONS);
}
