import { isSuspect, type Role } from '../shapes/shape.ts';
import { after, before } from './neighbours.ts';
import type { Reading } from './reading.ts';

const PYTHON_FRAME = /^File ".*", line \d+/;
const CARET = /^[~^]*\^[~^ ]*$/;
const STACK_FRAME = /^at \S.*[:(]\d*\S*\)?(?: \{)?$/;
const RUST_LOCATION = /^--> \S+:\d+/;
const NUMBERED_TEST = /^\d+\) /;
const FAILURE_LIST = /^\d+ (?:failing|failed)|^Failures:$|^There (?:was|were) \d+ (?:failure|error)/;
const WEAK: readonly (Role | undefined)[] = ['error', 'logged', 'complaint'];

/** Corrects the roles that a line alone gets wrong: quoted source, echoed scripts, and the last line of a traceback. */
export function rereadInContext(readings: readonly Reading[]): void {
  const listsFailures = readings.find(({ message }) => FAILURE_LIST.test(message));
  for (const reading of readings) {
    const { message, role } = reading;
    const next = readings[reading.index + 1];
    if (message.startsWith('File "') && PYTHON_FRAME.test(message)) rereadFrame(readings, reading);
    else if (message.startsWith('##[group]Run ')) dismissScript(readings, reading);
    else if (role === 'promotion') promoteWarnings(readings, reading);
    else if (role === 'warning' && message.startsWith('CMake ')) dismissIndented(readings, reading);
    else if (role === 'test' && NUMBERED_TEST.test(message)) {
      if (!listsFailures || listsFailures.line > reading.line) reading.role = 'harmless';
    } else if (role === 'test' && message.startsWith('___')) dismissListing(readings, reading);
    else if (next && WEAK.includes(role)) {
      if (CARET.test(next.message) && !/error:/i.test(message)) reading.role = 'harmless';
      else if (role === 'error' && RUST_LOCATION.test(next.message)) reading.role = 'diagnostic';
      else if (role === 'error' && STACK_FRAME.test(next.message)) reading.role = 'exception';
    }
    if (reading.text.includes('##[error]') && (!isSuspect(role) || WEAK.includes(role))) reading.role = 'error';
  }
}

/** Under a Python frame comes its source, and after the last frame the exception, whatever its class is called. */
function rereadFrame(readings: readonly Reading[], frame: Reading): void {
  for (const next of after(readings, frame, 12)) {
    if (next.indent > frame.indent) next.role = 'harmless';
    else {
      const raised = next.indent < frame.indent && /^[A-Za-z_][\w.]*(?::|$)/.test(next.message);
      if (raised && next.role !== 'verdict' && next.role !== 'diagnostic') next.role = 'exception';
      return;
    }
  }
}

/** GitHub Actions prints a step's script and environment before running it. */
function dismissScript(readings: readonly Reading[], step: Reading): void {
  const following = after(readings, step, 200);
  const end = following.findIndex(({ message }) => message.startsWith('##['));
  if (following[end]?.message === '##[endgroup]') for (const line of following.slice(0, end)) line.role = 'harmless';
}

function dismissIndented(readings: readonly Reading[], heading: Reading): void {
  for (const next of after(readings, heading, 30)) {
    if (next.indent <= heading.indent) return;
    next.role = 'harmless';
  }
}

/** pytest lists the source of a failed test above its `E` lines. */
function dismissListing(readings: readonly Reading[], heading: Reading): void {
  const following = after(readings, heading, 200);
  const end = following.findIndex(({ message, role }) => message.startsWith('E  ') || role === 'test');
  if (following[end]?.role !== 'test') for (const line of following.slice(0, Math.max(0, end))) line.role = 'harmless';
}

function promoteWarnings(readings: readonly Reading[], promotion: Reading): void {
  const near = [...before(readings, promotion, 60), ...after(readings, promotion, 6)];
  // A compiler that has already relabelled the warning as an error leaves the others as they are.
  if (near.some(({ shape }) => shape?.[0] === 'diagnostic')) return;
  for (const reading of near) if (reading.role === 'warning') reading.role = 'diagnostic';
}
