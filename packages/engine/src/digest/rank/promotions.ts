import { patternOf } from '../patterns.ts';
import { isSuspect, WEIGHTS } from '../shapes/shape.ts';
import { isAdvice, isLastWord, isProgress, toolOf } from '../text/speech.ts';
import { after, before } from './neighbours.ts';
import type { Reading } from './reading.ts';

const PYTHON_FRAME = /^File ".*", line \d+/;
const PYTHON_EXCEPTION = /^[A-Za-z_][\w.]*(?::|$)/;
const STACK_FRAME = /^at \S.*[:(]\d*\S*\)?(?: \{)?$/;
const RUST_LOCATION = /^--> \S+:\d+/;
const LINT_CODE = /^[A-Z]{1,5}\d{3,4} /;
const FAILURE_WORD = /error|fail|refused|timed out|unable|cannot/i;
/** Under `set -x`, a command that fails without a word. */
const SILENT_CHECK = /^\++ (?:test |'?\[\[?'? |grep -\w*q|cmp -s|diff -q|false$)/;
const TRACED_EXIT = /^\++ exit [1-9]/;
const SCRIPT_LINE = /^\S+: (?:line )?\d+: /;
const HAPPY_ENDING =
  /^\W*(?:(?:build|all|compilation|tests?|install\w*|deploy\w*)\b.*\b(?:succe|passed|complete|finished)|done\b)/i;
/** Announcements and progress, which say nothing of why a tool stopped. */
const CHATTER =
  /^(?:[^A-Za-z\u00c0-\u1fff\u3040-\ud7ff]*$|[>#[]|\S*make(?:\[\d+\])?: |section_|travis_|shell: |info |I: |--->|[A-Z][a-z]+(?:ing|ed)\b|[A-Z]{2,8} {2}|[^\s:]+ -|cd |Finish|Start)/;
const UNIX_MESSAGE = /^(?!(?:info|note|hint|debug|ok|done|status|result)\b)[a-z./][\w./-]*(?::\d+)*: \S+ \S+ \S/;

/** Gives a weightier role to the lines whose surroundings show them to be more than they look. */
export function promoteInContext(readings: readonly Reading[]): void {
  for (const reading of readings) {
    const { message, role, text } = reading;
    const next = readings[reading.index + 1]?.message ?? '';
    if (PYTHON_FRAME.test(message)) promoteRaised(readings, reading);
    else if (role === 'promotion') promoteWarnings(readings, reading);
    else if (RUST_LOCATION.test(next) && (role === 'error' || LINT_CODE.test(message))) reading.role = 'diagnostic';
    else if (role === 'error' && STACK_FRAME.test(next)) reading.role = 'exception';
    else if (next.startsWith('(Use `node --trace-uncaught')) reading.role = 'exception';
    else if (SILENT_CHECK.test(message) && isLastOfStep(readings, reading)) reading.role = 'error';
    else if (text.includes('##[error]') && message !== '' && isFainterThanError(reading)) reading.role = 'error';
  }
  const failed = readings.some(({ role }) => role === 'end');
  for (const reading of readings) {
    const { role } = reading;
    if (role === 'verdict' || role === 'end' || (failed && role === 'clean-up')) promoteParting(readings, reading);
  }
  rereadEnding(readings.filter(({ message }) => message !== ''));
}

function isLastOfStep(readings: readonly Reading[], { index }: Reading): boolean {
  const next = readings[index + (TRACED_EXIT.test(readings[index + 1]?.message ?? '') ? 2 : 1)];
  return next === undefined || next.role === 'end' || next.role === 'verdict';
}

function isFainterThanError({ role }: Reading): boolean {
  return !isSuspect(role) || (role !== 'verdict' && role !== 'end' && WEIGHTS[role] < WEIGHTS.error);
}

/** After the last frame of a Python traceback comes the exception, whatever its class is called. */
function promoteRaised(readings: readonly Reading[], frame: Reading): void {
  const next = after(readings, frame, 12).find(({ indent }) => indent <= frame.indent);
  if (!next || next.indent === frame.indent || next.role === 'verdict' || next.role === 'diagnostic') return;
  if (PYTHON_EXCEPTION.test(next.message)) next.role = 'exception';
}

function promoteWarnings(readings: readonly Reading[], promotion: Reading): void {
  const near = [...before(readings, promotion, 60), ...after(readings, promotion, 6)];
  // A compiler that has already relabelled the warning as an error leaves the others as they are.
  if (near.some(({ shape }) => shape?.[0] === 'diagnostic')) return;
  for (const reading of near) if (reading.role === 'warning') reading.role = 'diagnostic';
}

/** With nothing else to go on, what a tool said just before its verdict is the best guess. */
function promoteParting(readings: readonly Reading[], verdict: Reading): void {
  const above = before(readings, verdict, 12).filter(({ role }) => role !== 'harmless');
  const known = above.findIndex(({ role }) => role !== undefined);
  const said = above.slice(0, known === -1 ? undefined : known).filter(({ message }) => !CHATTER.test(message));
  const parting = said.findLast(({ message }) => UNIX_MESSAGE.test(message)) ?? said[0];
  if (!parting || !/\S \S+ \S/.test(parting.message)) return;
  // Many lines that begin alike are a tool at work, not a tool giving up.
  const firstWord = ({ message }: Reading): string => patternOf(message).split(' ', 1).join();
  if (above.filter((line) => firstWord(line) === firstWord(parting)).length < 4) parting.role = 'parting';
}

function rereadEnding(printed: readonly Reading[]): void {
  const last = printed.at(-1);
  if (!last) return;
  // A retry that nothing follows did not help.
  if (last.role === 'excuse' && /try/i.test(last.message) && FAILURE_WORD.test(last.message)) last.role = 'logged';
  if (last.role !== undefined) return;
  if (HAPPY_ENDING.test(last.message)) last.role = 'pass';
  else if (printed.length <= 3 && UNIX_MESSAGE.test(last.message) && !CHATTER.test(last.message)) last.role = 'parting';
  else if (
    isFreshRemark(
      printed.findLast(({ role }) => isSuspect(role) && role !== 'warning'),
      last,
    )
  )
    last.role = 'parting';
}

/** Whether a line is a sentence of the script's own, said soon after some program in it had failed. */
export function isFreshRemark(error: Reading | undefined, { message, indent, line }: Reading): boolean {
  if (
    !error ||
    !(isLastWord(error.message) || SCRIPT_LINE.test(error.message)) ||
    indent > 0 ||
    line <= error.line ||
    line - error.line > 12
  )
    return false;
  const isSentence = /^[A-Za-z]\S* \S+ \S/.test(message) && !isProgress(message) && !isAdvice(message);
  return isSentence && toolOf(message) === undefined && !SCRIPT_LINE.test(message);
}
