import { patternOf } from '../patterns.ts';
import { isSuspect, WEIGHTS, type SuspectRole } from '../shapes/shape.ts';
import { findAlibis, inTestReports } from './alibis.ts';
import { after } from './neighbours.ts';
import type { Reading } from './reading.ts';

export interface Suspect {
  reading: Reading;
  score: number;
  /** The line that speaks for its innocence. */
  witness: Reading | undefined;
  /** The failed test that it belongs to. */
  test: Reading | undefined;
}

const IN_REPORT = 12;
const OUTSIDE_REPORT = -14;
const AT_THE_END = 14;
const ROUTINE = -10;
const ROUTINE_COUNT = 6;
/** Lines that a program can print and carry on. */
const SURVIVABLE: readonly SuspectRole[] = ['exception', 'error', 'logged', 'complaint'];

/** Every line that could be the cause, the likeliest first, and the earlier of two that are equally likely. */
export function rankSuspects(readings: readonly Reading[]): Suspect[] {
  const alibis = findAlibis(readings);
  const reports = inTestReports(readings);
  const testsFailed = readings.some((reading) => reading.role === 'test' && !alibis.has(reading));
  const patterns = new Map<Reading, string>();
  const counts = new Map<string, number>();
  for (const reading of readings) {
    if (reading.role !== 'logged' && reading.role !== 'error' && reading.role !== 'complaint') continue;
    const pattern = patternOf(reading.message);
    patterns.set(reading, pattern);
    counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  }

  const suspects: Suspect[] = [];
  let stop = readings.findLast(({ message }) => message !== '')?.line ?? 0;
  for (const reading of readings.toReversed()) {
    const { role, line } = reading;
    if (!isSuspect(role) || role === 'warning') continue;
    if (role === 'verdict' || role === 'end') stop = line;
    const alibi = alibis.get(reading);
    const test = reports.get(reading) ?? testNamedBelow(readings, reading);
    let score = WEIGHTS[role] - (alibi?.penalty ?? 0);
    if (SURVIVABLE.includes(role)) {
      if (test) score += IN_REPORT + (reading.message.includes('_test.go:') ? IN_REPORT : 0);
      else score += (testsFailed ? OUTSIDE_REPORT : 0) + closeness(stop - line);
      if (!test && (counts.get(patterns.get(reading) ?? '') ?? 0) >= ROUTINE_COUNT) score += ROUTINE;
    }
    suspects.push({ reading, score, witness: alibi?.witness, test });
  }
  return suspects.sort((a, b) => b.score - a.score || a.reading.line - b.reading.line);
}

/** What stops a program is printed shortly before it stops. The steps are coarse so that neighbours tie. */
function closeness(distance: number): number {
  if (distance <= 12) return AT_THE_END - 2;
  if (distance <= 60) return AT_THE_END / 2;
  return distance <= 300 ? 0 : -AT_THE_END / 2;
}

/** `go test -v`, automake and TAP harnesses name a failed test after its output. */
function testNamedBelow(readings: readonly Reading[], reading: Reading): Reading | undefined {
  const next = after(readings, reading, 8).find(
    ({ role, message }) => role === 'test' || role === 'pass' || message.startsWith('=== RUN'),
  );
  return next?.role === 'test' && /^(?:--- FAIL|FAIL: \S+$|\[ +FAILED)/.test(next.message) ? next : undefined;
}
