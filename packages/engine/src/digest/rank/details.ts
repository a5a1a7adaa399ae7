import { after } from './neighbours.ts';
import type { Reading } from './reading.ts';

const COMPARISON =
  /^(?:E +|# +)?(?:expected(?: \w+)?|received(?: \w+)?|actual|got|want|left|right|but was|which is|symbol) ?: +\S/i;
const INEQUALITY = /^\S+ [!=]== \S+$/;
const DIFFERENCE = /^(?:E +)?[-+](?! ?(?:expected|received|actual)\b|[-+]| +where) *\S/i;
const MAX_DETAILS = 2;

/** The lines under an error that give the expected and actual values, or finish its sentence. */
export function detailsOf(readings: readonly Reading[], error: Reading): Reading[] {
  const following = after(readings, error, 12);
  const end = following.findIndex(
    ({ role }) => role === 'test' || role === 'diagnostic' || role === 'verdict' || role === 'end',
  );
  const own = end === -1 ? following : following.slice(0, end);
  if (error.role === 'test')
    return own
      .filter(({ indent, role }) => indent > error.indent && role !== 'harmless' && role !== 'pass')
      .slice(0, 1);
  if (own[0] && INEQUALITY.test(own[0].message)) return [own[0]];
  if (error.role === 'diagnostic' && /^\S+ error: \[[\w-]+\]$/.test(error.message)) return own.slice(0, 1);
  const compared = own.filter(({ message }) => COMPARISON.test(message));
  if (compared.length > 0) return compared.slice(0, MAX_DETAILS);
  const differences = /assert|expect/i.test(error.message) ? own.filter(({ message }) => DIFFERENCE.test(message)) : [];
  if (differences.length > 0) return differences.slice(0, MAX_DETAILS);
  return error.message.endsWith(':') ? own.slice(0, 1) : [];
}

/** The lines that name a failed test. Mocha gives each enclosing suite one, and minitest starts with a label. */
export function nameOf(readings: readonly Reading[], test: Reading | undefined): Reading[] {
  if (!test) return [];
  const following = after(readings, test, 5);
  if (test.message.endsWith('Failure:')) return following.slice(0, 1);
  if (!/^\d+\) /.test(test.message) || test.message.endsWith(':')) return [test];
  const last = following.findIndex(
    ({ message, line }, index) => message.endsWith(':') && line === test.line + index + 1,
  );
  return [test, ...following.slice(0, last + 1)];
}
