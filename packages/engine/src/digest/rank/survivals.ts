import type { Role } from '../shapes/shape.ts';
import { isProgress, sharesFile, toolOf } from '../text/speech.ts';
import { after, before } from './neighbours.ts';
import type { Reading } from './reading.ts';

const REACH = 400;
/** What scripts do to be sure of a clean start, and expect to fail. */
const HOUSEKEEPING =
  /^(?:rm|rmdir|unlink): .*No such file|^(?:mkdir|ln): .*File exists$|kill: .*No such process|^(?:useradd|groupadd|createdb): .*already exists|No such (?:container|network|volume): /;
const ABSENCE = /No such file|not found|does not exist|ENOENT/i;
const CHAIN = /^(?:During handling of|The) (?:the )?above exception/;
/** How Python, Java and Node begin the report of an exception that nothing caught. */
const UNCAUGHT = /^(?:Traceback \(most recent|Exception in thread "main"|(?:file:\/\/)?\/\S+\.[cm]?[jt]s:\d+$)/;
const ROUTINE_RECORD = /\b(?:INFO|DEBUG)\b/;
const MIN_RECORDS = 10;
const NO_REASON = /exit(?:ed)? (?:with )?(?:code|status)|\bsee (?:above|the log)/i;
const VAGUE = /\bfailed\.?$/;
const FAILURES: readonly (Role | undefined)[] = ['verdict', 'test', 'end'];
const ERRORS: readonly (Role | undefined)[] = ['diagnostic', 'exception', 'error'];

export interface Survival {
  /** The later line that shows that the command went on. */
  witness: Reading;
  /** Whether the script expected the error. */
  expected: boolean;
}

/** For an error that nothing marks as harmless, what shows that the command outlived it all the same. */
export function findSurvival(readings: readonly Reading[], error: Reading): Survival | undefined {
  if (error.role !== 'error' && error.role !== 'exception') return undefined;
  const following = after(readings, error, REACH);
  const end = following.findIndex(({ role }) => FAILURES.includes(role));
  const later = end === -1 ? following : following.slice(0, end);
  if (HOUSEKEEPING.test(error.message)) {
    const witness = later.find(({ message, role }) => !HOUSEKEEPING.test(message) && role !== 'harmless');
    return witness && { witness, expected: true };
  }

  const last = later.at(-1);
  // A program that logs a trace and then goes on with its records has caught the exception.
  const records = later.filter(({ message, role }) => role === 'harmless' && ROUTINE_RECORD.test(message));
  if (error.role === 'exception' && records.length >= MIN_RECORDS && last && ERRORS.includes(last.role))
    return followsFrom(error, last) || NO_REASON.test(last.message) ? undefined : { witness: last, expected: true };

  const start = later.findIndex((next) => startsAfresh(readings, error, next));
  const witness = start === -1 ? undefined : later.slice(start).find(({ role }) => ERRORS.includes(role));
  return witness && !followsFrom(error, witness) ? { witness, expected: false } : undefined;
}

function startsAfresh(readings: readonly Reading[], error: Reading, next: Reading): boolean {
  if (error.role === 'exception')
    return UNCAUGHT.test(next.message) && !before(readings, next, 3).some(({ message }) => CHAIN.test(message));
  return (
    next.role === undefined && next.indent === 0 && isProgress(next.message) && toolOf(error.message) !== undefined
  );
}

/** A file that is missing may be one that the earlier step was to make, and a bare "failed" only reports it. */
function followsFrom(earlier: Reading, later: Reading): boolean {
  return (
    VAGUE.test(later.message) ||
    sharesFile(earlier.message, later.message) ||
    (ABSENCE.test(later.message) && !ABSENCE.test(earlier.message))
  );
}
