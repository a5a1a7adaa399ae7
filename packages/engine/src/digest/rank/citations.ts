import type { Citation } from '../digest.ts';
import type { Role } from '../shapes/shape.ts';
import { after, before } from './neighbours.ts';
import type { Reading } from './reading.ts';

const MAX_CITATIONS = 5;
const QUOTED_PLACE = /File "([^"<]+)", line (\d+)/;
const PLACE =
  /(?:^|[\s('"[])(?:file:\/\/)?((?:[A-Z]:\\)?[\w./\\@+~-]{0,300}(?:\w\.[A-Za-z][\w+]{0,7}|[Mm]akefile|Dockerfile))(?::\[?|\(|: line | line )(\d{1,7})(?![\dx]|\.\d)/;
const HAS_STACK = /^(?:panic|fatal error)|Sanitizer|DATA RACE/;
/** The place of an error as Node, pytest and C++ compilers print it above the error. */
const INTRODUCTION = /^\S+\.\w+:\d+(?:$|: in \S+$|(?::\d+)?: +required from here)/;
const ASIDE = /^(?:In file included )?from \S+:\d+[:,]$|: (?:note|warning): (?!in instantiation)/;
/** ESLint names a file once, above its problems. */
const PROBLEM_IN_FILE = /^(\d+):\d+ +(?:error|warning) /;
const WITHIN_TRACE: readonly (Role | undefined)[] = [undefined, 'harmless', 'complaint', 'parting', 'command'];
const HOST = /\.(?:com|org|net|io|dev|local|internal)$/;
const LIBRARY =
  /node_modules|node:|(?:site|dist)-packages|\/lib\/python\d|\/usr\/(?:include|lib|share|local\/(?:go|lib))|\/rustc\/|\.cargo\/registry|\/pkg\/mod\/|\/src\/(?:runtime|testing)\/|\/gems\/|\/libsanitizer\/|sysdeps\/|\/csu\/|^at (?:java|jdk|sun|org\.(?:junit|apache|gradle|springframework|opentest4j))[\w.]*[./]/;

export function citationIn({ message }: Reading): Citation | undefined {
  const [, file, line] = QUOTED_PLACE.exec(message) ?? PLACE.exec(message) ?? [];
  return file === undefined || HOST.test(file) ? undefined : { file, line: Number(line) };
}

export function citesOwnCode(reading: Reading): boolean {
  return citationIn(reading) !== undefined && !LIBRARY.test(reading.message);
}

/** The line that names the file of a problem which gives only its line and column. */
export function fileHeading(readings: readonly Reading[], problem: Reading): Reading | undefined {
  if (!PROBLEM_IN_FILE.test(problem.message)) return undefined;
  return before(readings, problem, 200).find(({ message }) => /^\S+\.\w+$/.test(message));
}

/** The frames of an error's stack, innermost first: Python prints them above the error, the others below. */
export function framesOf(readings: readonly Reading[], error: Reading): Reading[] {
  const startsAnother = ({ role }: Reading): boolean => !WITHIN_TRACE.includes(role);
  const until = (lines: Reading[]): Reading[] => {
    const end = lines.findIndex(startsAnother);
    return end === -1 ? lines : lines.slice(0, end);
  };
  const above = until(before(readings, error, 80)).filter(({ message }) => QUOTED_PLACE.test(message));
  if (error.role === 'exception' && above.length > 0) return above;
  const reach = error.role === 'diagnostic' && !HAS_STACK.test(error.message) ? 3 : 30;
  const below = until(after(readings, error, reach)).filter((frame) => citationIn(frame) && !ASIDE.test(frame.message));
  const introductions = until(before(readings, error, 12)).filter(({ message }) => INTRODUCTION.test(message));
  return error.role === 'diagnostic' ? [...introductions, ...below] : [...below, ...introductions];
}

export function findCitations(readings: readonly Reading[], evidence: readonly Reading[]): Citation[] {
  const [lead, ...others] = evidence;
  if (!lead) return [];
  const citing = [lead, ...framesOf(readings, lead), ...others.filter(({ role }) => role !== 'verdict')];
  const places = new Map<string, Citation>();
  const file = fileHeading(readings, lead)?.message;
  if (file) places.set(file, { file, line: parseInt(lead.message) });
  for (const reading of [...citing.filter(citesOwnCode), ...citing]) {
    const citation = citationIn(reading);
    if (citation) places.set(`${citation.file.replace(/^\.\//, '')}:${citation.line}`, citation);
  }
  return [...places.values()].slice(0, MAX_CITATIONS);
}
