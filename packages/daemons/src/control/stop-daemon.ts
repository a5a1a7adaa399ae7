import type { Context } from '@aic/engine/config/context';
import { eventually } from '@aic/engine/config/deadlines';
import { AicError } from '@aic/plugin-sdk';
import { ask } from '../protocol/client.ts';
import { runsProgram, sendSignal } from '../supervisor/processes.ts';
import { daemonStatus } from './daemon-status.ts';

/** Longer than the daemon gives its services and its log. */
const DRAIN_SECS = 8;
const KILL_SECS = 2;

/** Returns once the daemon has gone; false if there was none. Only a process that is an aicd is ever signalled. */
export async function stopDaemon({ paths, warn }: Context): Promise<boolean> {
  const { state, pid, socket } = await daemonStatus(paths);
  if (state === 'stopped') return false;
  const isDaemon = (): boolean => pid !== null && runsProgram(pid, 'aicd');
  const signal = (name: NodeJS.Signals): void => {
    if (pid !== null && isDaemon()) sendSignal(pid, name);
  };
  const hasGone = async (): Promise<boolean> => {
    if (isDaemon()) return false;
    const now = await daemonStatus(paths);
    // Another may have been started meanwhile.
    return now.state === 'stopped' || now.pid !== pid;
  };

  if (state !== 'running' || (await ask(socket, 'Shutdown', undefined)).status !== 'ok') {
    signal('SIGTERM');
    signal('SIGCONT');
  }
  if (await eventually(DRAIN_SECS, hasGone)) return true;
  if (isDaemon()) warn(`aicd did not stop within ${DRAIN_SECS} s, and was killed.`);
  signal('SIGKILL');
  if (await eventually(KILL_SECS, hasGone)) return true;
  throw new AicError('daemon.stuck', `Whatever holds ${socket} did not stop.`, {
    hint: `aic signals only a process that it can identify. Find it with \`lsof ${socket}\`.`,
  });
}
