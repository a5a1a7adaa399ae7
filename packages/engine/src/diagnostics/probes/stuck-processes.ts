import type { ProbeContext, ProcessInfo } from '@aic/plugin-sdk';
import { readWaitChannel } from '../procfs/process-details.ts';
import { readProcess, readStatus } from '../procfs/processes.ts';

const EXTRA_INTERVALS = 2;

/**
 * Marks those that do not run once in a further second. A process that does a lot of I/O is also nearly always in
 * uninterruptible sleep, but it wakes in between.
 */
export async function markStuck(context: ProbeContext, asleep: readonly ProcessInfo[]): Promise<void> {
  const { root } = context;
  const wakeUps = ({ pid }: ProcessInfo): number | undefined =>
    readProcess(root, pid)?.state === 'D' ? readStatus(root, pid).voluntary_ctxt_switches : undefined;

  let suspects = asleep;
  let secs = 0;
  for (let round = 0; round < EXTRA_INTERVALS && suspects.length > 0; round++) {
    const watched = suspects;
    const { before, after, secs: interval } = await context.sampleTwice(() => watched.map(wakeUps));
    suspects = watched.filter((_, index) => after[index] !== undefined && after[index] === before[index]);
    secs += interval;
  }
  for (const process of suspects) process.stuck = { secs, waits_in: readWaitChannel(root, process.pid) };
}
