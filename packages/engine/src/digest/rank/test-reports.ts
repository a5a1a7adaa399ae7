import type { Role } from '../shapes/shape.ts';
import { before } from './neighbours.ts';
import type { Reading } from './reading.ts';

/** How far from a failed test's name its report can run. */
const REPORT_LINES = 120;
const CLOSING: readonly (Role | undefined)[] = ['pass', 'success', 'step', 'end'];
const TEST_START = /^(?:=== RUN|\[ RUN +\])/;
const NAMED_AFTER_OUTPUT = /^(?:--- FAIL|\[ +FAILED)/;
const TEST_OUTPUT = /^\S+(?:_test\.go:\d+:|:\d+: Failure)|^Error:/;

/** For each line in the report of a failed test, the line that names the test. */
export function findTestReports(readings: readonly Reading[]): Map<Reading, Reading> {
  const reports = new Map<Reading, Reading>();
  let test: Reading | undefined;
  for (const reading of readings) {
    const { role, line, message } = reading;
    if (role === 'test') {
      test = reading;
      if (NAMED_AFTER_OUTPUT.test(message)) for (const output of outputAbove(readings, test)) reports.set(output, test);
    } else if (CLOSING.includes(role) || TEST_START.test(message)) test = undefined;
    else if (test && line - test.line <= REPORT_LINES) reports.set(reading, test);
  }
  return reports;
}

/** `go test -v` and GoogleTest name a failed test after its output. */
function outputAbove(readings: readonly Reading[], test: Reading): Reading[] {
  const above = before(readings, test, REPORT_LINES);
  const start = above.findIndex(({ role, message }) => role === 'test' || role === 'pass' || TEST_START.test(message));
  if (!TEST_START.test(above[start]?.message ?? '')) return [];
  return above.slice(0, start).filter(({ message }) => TEST_OUTPUT.test(message));
}
