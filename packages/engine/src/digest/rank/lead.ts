import { after, before } from './neighbours.ts';
import type { Reading } from './reading.ts';
import type { Suspect } from './suspects.ts';

/** The line to point at, and the lines that belong with it. */
export interface Lead {
  reading: Reading;
  /** The line that introduces it, such as `CMake Error at …:`. */
  heading?: Reading;
  /** The other end of a chain of exceptions, or the verdict that an unrecognised line led to. */
  related?: Reading;
}

const PYTHON_CHAIN = /^(?:During handling of the above exception|The above exception was the direct cause)/;
const JAVA_TRACE = /^(?:at |\.\.\. \d+ |Caused by: |Suppressed: )/;
const CHATTER =
  /^(?:\W*$|\+|\$ |> |##\[|\[Pipeline\]|\S*make(?:\[\d+\])?: |Cleaning up|Uploading|shell: |#\d+ |section_|info |\[\d+\/\d+\]|\[ *\d+%\])|^\S*(?:cc|\+\+|clang) /;

export function findLead(readings: readonly Reading[], { reading }: Suspect): Lead {
  if (reading.shape?.[3] === 'heading') {
    const [message] = after(readings, reading, 3);
    if (message) return { reading: message, heading: reading };
  }
  if (reading.role === 'verdict' || reading.role === 'end') return lastWords(readings, reading);
  if (reading.role !== 'exception') return { reading };
  const other = rootCause(readings, reading) ?? finalException(readings, reading);
  if (other) return { reading: other, related: reading };
  return { reading, related: firstException(readings, reading) };
}

/** With nothing but a verdict to go on, what the tool said just before it is the best guess. */
function lastWords(readings: readonly Reading[], verdict: Reading): Lead {
  const [last] = before(readings, verdict, 3);
  const telling = last && last.role === undefined && !CHATTER.test(last.message);
  return { reading: verdict, related: telling ? last : undefined };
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
