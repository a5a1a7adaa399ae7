import { runInNewContext } from 'node:vm';
import { within } from '../../../config/deadlines.ts';

/** Gives up on work that does not end, whether it waits for ever or loops from its start. */
export function withinTime<Result>(seconds: number, work: () => Promise<Result>): Promise<Result> {
  // Only a script's timeout can stop code that never yields.
  return within(seconds, runInNewContext('work()', { work }, { timeout: seconds * 1000 }) as Promise<Result>);
}
