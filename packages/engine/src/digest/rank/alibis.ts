import type { Role } from '../shapes/shape.ts';
import type { Reading } from './reading.ts';

/** Why an error is probably not the cause. */
export interface Alibi {
  /** The line that shows it. */
  witness: Reading;
  penalty: number;
}

const WENT_ON = 55;
const RETRIED = 40;
const CLEAN_UP = 45;
const LATER_FAILURE = 20;
const EXCUSE_REACH = 4;
/** How far below a failed test's name its report can run. */
const REPORT_LINES = 60;
const FAILURES: readonly (Role | undefined)[] = ['verdict', 'test', 'end'];

/** Finds the errors that the job outlived, and those that came only after it had failed. */
export function findAlibis(readings: readonly Reading[]): Map<Reading, Alibi> {
  const alibis = new Map<Reading, Alibi>();
  const end = readings.find(({ role }) => role === 'end');
  const failedStep = end && readings.findLast(({ role, index }) => role === 'step' && index < end.index);
  const reported = inTestReports(readings);
  let success: Reading | undefined;
  let pass: Reading | undefined;
  let excuse: Reading | undefined;
  let inFailedStep = false;

  for (const reading of readings.toReversed()) {
    const { role, index, line } = reading;
    if (role === 'success') success = reading;
    else if (role === 'pass') pass = reading;
    else if (role === 'excuse') excuse = reading;
    else if (role === 'step') inFailedStep = false;
    if (role === 'end') inFailedStep = true;
    const excused = excuse && excuse.line - line <= EXCUSE_REACH ? excuse : undefined;
    if (FAILURES.includes(role) && !excused) success = pass = excuse = undefined;

    const outlived = reported.has(reading) ? undefined : (success ?? (role === 'diagnostic' ? undefined : pass));
    if (failedStep && index < failedStep.index) alibis.set(reading, { witness: failedStep, penalty: WENT_ON });
    else if (outlived) alibis.set(reading, { witness: outlived, penalty: WENT_ON });
    else if (excused) alibis.set(reading, { witness: excused, penalty: RETRIED });
    else if (end && index > end.index)
      alibis.set(reading, { witness: end, penalty: inFailedStep ? LATER_FAILURE : CLEAN_UP });
  }
  return alibis;
}

/** For each line in the report of a failed test, the line that names the test. */
export function inTestReports(readings: readonly Reading[]): Map<Reading, Reading> {
  const reports = new Map<Reading, Reading>();
  let test: Reading | undefined;
  for (const reading of readings) {
    const { role, line, message } = reading;
    if (role === 'test') test = reading;
    else if (role === 'pass' || role === 'success' || role === 'step' || role === 'end') test = undefined;
    else if (message.startsWith('=== RUN')) test = undefined;
    else if (test && line - test.line <= REPORT_LINES) reports.set(reading, test);
  }
  return reports;
}
