import { patternOf } from '../patterns.ts';
import { isSuspect, WEIGHTS, type Role } from '../shapes/shape.ts';
import { findAlibis, type Alibi } from './alibis.ts';
import { before } from './neighbours.ts';
import type { Reading } from './reading.ts';
import { findTestReports } from './test-reports.ts';

export interface Suspect {
  reading: Reading;
  score: number;
  alibi: Alibi | undefined;
  /** The failed test that it belongs to. */
  test: Reading | undefined;
}

const IN_REPORT = 12;
const OUTSIDE_REPORT = -14;
const ROUTINE = -8;
const ROUTINE_COUNT = 4;
const GIVES_REASON = 5;
const GIVES_NO_REASON = -26;
/** Loose words of failure count for little in an output that never says it failed. */
const UNCONFIRMED = -20;
const AFTER_BROKEN_TARGET = -18;
const NEAR = 12;
/** Lines that a program can print and carry on. */
const SURVIVABLE: readonly (Role | undefined)[] = ['exception', 'error', 'logged', 'complaint'];
const REASON =
  /no such|not found|denied|refused|no space|disk (?:is )?full|in use|out of memory|too many|expired|read-only|\b(?:want|got)\b/i;
const NO_REASON =
  /(?:exit(?:ed)?(?: with)?|returned|failed with)(?: non-zero| exit| error)* (?:code|status)|\b(?:command|build|tests?|compilation|script|task|job|step|make) failed\.?$|Command failed|\b(?:see|check) (?:the )?(?:logs?|above|output)|previous errors?|exiting (?:now|due)/i;

/** Every line that could be the cause, the likeliest first, and the earlier of two that are equally likely. */
export function rankSuspects(readings: readonly Reading[]): Suspect[] {
  const reports = findTestReports(readings);
  const alibis = findAlibis(readings, reports);
  const routine = findRoutine(readings);
  const stands = (wanted: Role): boolean => readings.some((one) => one.role === wanted && !alibis.get(one)?.firm);
  const testsFailed = stands('test');
  const failed = stands('verdict') || stands('end');
  const broken = firstBrokenTarget(readings, alibis)?.line ?? Infinity;

  const suspects: Suspect[] = [];
  let stop = readings.findLast(({ message }) => message !== '')?.line ?? 0;
  for (const reading of readings.toReversed()) {
    const { role, line, message } = reading;
    if (role === 'verdict' || role === 'end' || role === 'clean-up') stop = line;
    if (!isSuspect(role) || WEIGHTS[role] === 0) continue;
    const alibi = alibis.get(reading);
    const test = reports.get(reading);
    let score = WEIGHTS[role] - (alibi?.penalty ?? 0);
    if (line > broken && !test && WEIGHTS[role] >= WEIGHTS.exception) score += AFTER_BROKEN_TARGET;
    if (SURVIVABLE.includes(role)) {
      if (test) score += message.includes('_test.go:') ? 2 * IN_REPORT : IN_REPORT;
      else if (routine.has(reading)) score += ROUTINE;
      else if (!alibi) score += closeness(stop - line, failed);
      if (!test && testsFailed) score += OUTSIDE_REPORT;
      if (role === 'complaint' && !failed && stop - line > NEAR) score += UNCONFIRMED;
      if (REASON.test(message) && (role === 'logged' || role === 'complaint')) score += GIVES_REASON;
      else if (!test && NO_REASON.test(message) && !REASON.test(message))
        score = Math.max(score + GIVES_NO_REASON, Math.min(score, WEIGHTS.verdict));
    }
    suspects.push({ reading, score, alibi, test });
  }
  return suspects.sort((a, b) => b.score - a.score || a.reading.line - b.reading.line);
}

/** Once make has given up on a target for a stated reason, later errors may only follow from that one. */
function firstBrokenTarget(readings: readonly Reading[], alibis: ReadonlyMap<Reading, Alibi>): Reading | undefined {
  const explains = (reading: Reading): boolean => reading.role === 'error' && !alibis.has(reading);
  return readings.find(
    (reading) =>
      reading.role === 'verdict' && reading.message.includes('*** [') && before(readings, reading, 3).some(explains),
  );
}

/** What stops a program is printed shortly before it stops. The steps are coarse so that neighbours tie. */
function closeness(distance: number, failed: boolean): number {
  if (distance <= NEAR) return 12;
  if (distance <= 60) return 7;
  return distance > 300 && failed ? -12 : 0;
}

/** Errors that a program prints again and again are ones that it lives with, or the echo of another. */
function findRoutine(readings: readonly Reading[]): Set<Reading> {
  const groups = new Map<string, Reading[]>();
  for (const reading of readings) {
    if (!SURVIVABLE.includes(reading.role)) continue;
    const pattern = patternOf(reading.message);
    const group = groups.get(pattern);
    if (group) group.push(reading);
    else groups.set(pattern, [reading]);
  }
  return new Set([...groups.values()].filter((group) => group.length >= ROUTINE_COUNT).flat());
}
