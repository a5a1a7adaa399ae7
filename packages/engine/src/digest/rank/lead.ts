import { fileHeading } from './citations.ts';
import { after, before } from './neighbours.ts';
import type { Reading } from './reading.ts';
import type { Suspect } from './suspects.ts';

/** The line to point at, and the lines that belong with it. */
export interface Lead {
  reading: Reading;
  /** The line that introduces it, such as `CMake Error at …:`. */
  heading?: Reading;
  /** The other end of a chain of exceptions. */
  related?: Reading;
}

const PYTHON_CHAIN = /^(?:During handling of the above exception|The above exception was the direct cause)/;
const JAVA_TRACE = /^(?:at |\.\.\. \d+ |Caused by: |Suppressed: )/;

export function findLead(readings: readonly Reading[], { reading }: Suspect): Lead {
  if (reading.shape?.[3] === 'heading') {
    const [message] = after(readings, reading, 3);
    if (message && reading.message.startsWith('* ')) {
      const cause = innermost(readings, message);
      return { reading: cause, heading: cause === message ? undefined : message };
    }
    // CMake opens with a paragraph about find modules, and names what it could not find only in the next.
    const plainer = message?.message.startsWith('By not providing "Find')
      ? after(readings, message, 8).find((next) => next.message.startsWith('Could not find a package'))
      : undefined;
    if (message) return { reading: plainer ?? message, heading: reading };
  }
  // A step that failed without a word is at least named.
  if (reading.role === 'end')
    return { reading, heading: readings.findLast(({ role, index }) => role === 'step' && index < reading.index) };
  const file = fileHeading(readings, reading);
  if (file) return { reading, heading: file };
  const reason = deepestReason(readings, reading);
  if (reason) return { reading: reason, heading: reading };
  if (reading.role !== 'exception') return { reading };
  const other = rootCause(readings, reading) ?? finalException(readings, reading);
  if (other) return { reading: other, related: reading };
  return { reading, related: firstException(readings, reading) };
}

/** Gradle nests each cause under the one it led to. */
function innermost(readings: readonly Reading[], first: Reading): Reading {
  const following = after(readings, first, 8);
  const end = following.findIndex(({ message }) => message.startsWith('* '));
  const causes = following.slice(0, end === -1 ? undefined : end).filter(({ message }) => message.startsWith('> '));
  return causes.reduce((outer, next) => (outer === first || next.indent > outer.indent ? next : outer), first);
}

/** Rust programs list what led to an error under `Caused by:` lines of their own. */
function deepestReason(readings: readonly Reading[], error: Reading): Reading | undefined {
  let reason: Reading | undefined;
  let previous = error;
  for (const next of after(readings, error, 40)) {
    if (previous.message === 'Caused by:' || (reason && /^\d+: /.test(next.message))) reason = next;
    else if (next.message !== 'Caused by:') break;
    previous = next;
  }
  return reason;
}

/** The last `Caused by:` of a Java trace. */
function rootCause(readings: readonly Reading[], exception: Reading): Reading | undefined {
  let root: Reading | undefined;
  let strays = 0;
  for (const next of after(readings, exception, 600)) {
    if (next.message.startsWith('Caused by: ')) root = next.indent <= exception.indent + 4 ? next : root;
    else if (next.role === 'exception' || next.role === 'test') break;
    strays = JAVA_TRACE.test(next.message) ? 0 : strays + 1;
    if (strays > 3) break;
  }
  return root;
}

/** The exception that ended a chain of Python tracebacks. */
function finalException(readings: readonly Reading[], exception: Reading): Reading | undefined {
  let last: Reading | undefined;
  let current = exception;
  while (after(readings, current, 3).some(({ message }) => PYTHON_CHAIN.test(message))) {
    const next = after(readings, current, 300).find(({ role }) => role === 'exception');
    if (!next) break;
    last = current = next;
  }
  return last;
}

/** The exception that began the chain which this one ends. */
function firstException(readings: readonly Reading[], exception: Reading): Reading | undefined {
  let first: Reading | undefined;
  let chained = false;
  for (const previous of before(readings, exception, 400)) {
    if (PYTHON_CHAIN.test(previous.message)) chained = true;
    else if (previous.role === 'exception') {
      if (!chained) break;
      first = previous;
      chained = false;
    }
  }
  return first;
}
