import { isSuspect, type Role } from '../shapes/shape.ts';
import { TEST_RUNNERS } from '../shapes/test-runners.ts';
import { findStop } from './job-stop.ts';
import { after, before } from './neighbours.ts';
import type { Reading } from './reading.ts';
import { findSurvival } from './survivals.ts';

/** Why an error is probably not the cause. */
export interface Alibi {
  /** The line that shows it. */
  witness: Reading;
  penalty: number;
  /** Whether it clears the line, or only casts doubt on it. */
  firm: boolean;
}

const EARLIER_STEP = 55;
const OUTLIVED = 42;
const CLEAN_UP = 50;
const WENT_ON = 26;
const OUTLIVED_BY_TEST = 40;
const SLIGHT = 16;
const TIE_BREAK = 2;
const GIVES_UP =
  /\bg(?:iving|ave) up\b|\bafter \d+ (?:attempts|tries|retries)|\b(?:retries|attempts) (?:exhausted|exceeded)/i;
const FAILURES: readonly (Role | undefined)[] = ['verdict', 'test', 'end'];

/** Finds the errors that the job outlived, and those that came only after it had failed. */
export function findAlibis(readings: readonly Reading[], reports: ReadonlyMap<Reading, Reading>): Map<Reading, Alibi> {
  const alibis = findExcused(readings);
  const stop = findStop(readings, (end) => alibis.has(end));
  const lastBeforeStop = (wanted: Role): Reading | undefined =>
    readings.findLast(
      (reading) => reading.role === wanted && reading.index < (stop?.index ?? Infinity) && !reports.has(reading),
    );
  const step = lastBeforeStop('step');
  const command = lastBeforeStop('command');
  const over = stop?.role === 'end' || stop?.role === 'clean-up' ? stop : undefined;
  let success: Reading | undefined;
  let pass: Reading | undefined;
  let stepFails = false;
  let failsLater = false;

  const alibiOf = (reading: Reading): Alibi | undefined => {
    const { role, index } = reading;
    if (step && index < step.index) return firm(step, EARLIER_STEP);
    if (over && index > over.index && role !== 'end')
      return stepFails && over.role === 'end' ? doubt(over, SLIGHT) : firm(over, CLEAN_UP);
    if (reports.has(reading)) return undefined;
    // Tools run side by side, so one's success does not undo another's exact complaint if the job then fails.
    if (success) {
      const stands = role === 'diagnostic' && (failsLater || isBesideTests(reading, success));
      return stands ? doubt(success, OUTLIVED) : firm(success, OUTLIVED);
    }
    if (pass && role === 'diagnostic') return doubt(pass, SLIGHT);
    if (pass) return role === 'exception' || role === 'error' ? doubt(pass, OUTLIVED_BY_TEST) : firm(pass, OUTLIVED);
    if (command && index < command.index) return doubt(command, role === 'diagnostic' ? SLIGHT : WENT_ON);
    const survival = findSurvival(readings, reading);
    return survival && doubt(survival.witness, survival.expected ? WENT_ON : TIE_BREAK);
  };

  for (const reading of readings.toReversed()) {
    const { role } = reading;
    if (role === 'success') success = reading;
    else if (role === 'pass') pass = reading;
    else if (role === 'step') stepFails = false;
    else if (role === 'end') stepFails = /exit code|^The command/.test(reading.message);
    if (FAILURES.includes(role) && !alibis.has(reading)) {
      success = pass = undefined;
      failsLater = true;
    }
    const alibi = alibiOf(reading);
    if (alibi && alibi.penalty > (alibis.get(reading)?.penalty ?? 0)) alibis.set(reading, alibi);
  }
  return alibis;
}

/** Tests that pass do not undo an error in a file that they may never load. */
function isBesideTests({ message }: Reading, { shape }: Reading): boolean {
  return /^\S+[:(]\d+/.test(message) && shape !== undefined && TEST_RUNNERS.includes(shape);
}

function firm(witness: Reading, penalty: number): Alibi {
  return { witness, penalty, firm: true };
}

function doubt(witness: Reading, penalty: number): Alibi {
  return { witness, penalty, firm: false };
}

/** A loop may announce a retry even after its last attempt. */
function givesUpAfter(readings: readonly Reading[], excuse: Reading): boolean {
  const [next] = after(readings, excuse, 2);
  return /try/i.test(excuse.message) && next !== undefined && GIVES_UP.test(next.message);
}

/** The error just above a retry or an `(ignored)`, with the others from the same program or file. */
function findExcused(readings: readonly Reading[]): Map<Reading, Alibi> {
  const excused = new Map<Reading, Alibi>();
  const speakerOf = ({ message }: Reading): string => message.split(/[: ]/, 1).join();
  for (const excuse of readings.filter(({ role }) => role === 'excuse')) {
    if (givesUpAfter(readings, excuse)) continue;
    const ignored = excuse.message.endsWith('(ignored)');
    const above = before(readings, excuse, 12).filter(({ role }) => role !== 'harmless');
    let speaker: string | undefined;
    for (const reading of above.slice(0, 4)) {
      const { role, message } = reading;
      // Jobs run side by side, so a failure that has its own verdict is not the one that make ignored.
      if (role === 'test' || role === 'excuse' || (ignored && role === 'verdict' && message.includes('***'))) break;
      if (!ignored && role === 'diagnostic' && /:\d+:/.test(message)) break;
      if (!isSuspect(role)) continue;
      if (role !== 'verdict' && role !== 'end') speaker ??= speakerOf(reading);
      if (speaker === undefined || speaker === speakerOf(reading)) excused.set(reading, firm(excuse, OUTLIVED));
      else if (!ignored) excused.set(reading, doubt(excuse, WENT_ON));
    }
  }
  return excused;
}
