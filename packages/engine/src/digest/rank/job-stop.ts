import type { Reading } from './reading.ts';

const ACTIONS_STEP = '##[group]Run ';
/** The steps that a workflow runs even after a failure. */
const TIDYING =
  /upload|report|cov(?:erage|eralls)|codecov|artifact|\blogs?\b|notif|slack|comment|summary|result|clean|tear-?down|dump|^(?:cat|tail|ls|find|rm|tar|zip|cp|mv|curl|echo|exit|kill)\b|\b(?:down|stop|describe|delete|destroy)\b/i;

/** Where the job failed: at its verdict as a whole, or the hooks that run before that is printed. */
export function findStop(readings: readonly Reading[], isExcused: (end: Reading) => boolean): Reading | undefined {
  const first = readings.find((reading) => reading.role === 'end' && !isExcused(reading));
  if (!first) return readings.findLast(({ role }) => role === 'verdict' || role === 'diagnostic' || role === 'test');
  return readings.find(({ role, index }) => role === 'clean-up' && index < first.index) ?? lastOfWork(readings, first);
}

/** GitHub Actions skips what follows a failed step, so more real work means that the step had `continue-on-error`. */
function lastOfWork(readings: readonly Reading[], first: Reading): Reading {
  let stop = first;
  let isWorking = false;
  for (const reading of readings.slice(first.index + 1)) {
    const { role, message } = reading;
    if (role === 'clean-up') break;
    if (message.startsWith(ACTIONS_STEP)) isWorking = !TIDYING.test(message.slice(ACTIONS_STEP.length));
    else if (role === 'end' && isWorking) [stop, isWorking] = [reading, false];
  }
  return stop;
}
