import { eventually } from '@aic/engine/config/deadlines';
import { AicError } from '@aic/plugin-sdk';
import { runsProgram } from '../supervisor/processes.ts';
import { stopSession } from '../supervisor/stop-session.ts';
import { sessionIdOf } from './session-status.ts';

const PATIENCE_SECS = 10;

export interface StoppedSession {
  session_id: string;
  pid: number;
}

/** Stops the sessions behind these sockets, and waits for them to end. aicd need not be running. */
export async function stopSessions(sockets: readonly string[]): Promise<StoppedSession[]> {
  const stops = sockets.map(stopAndWait);
  // One that cannot be stopped does not spare the others.
  await Promise.allSettled(stops);
  return Promise.all(stops);
}

async function stopAndWait(socket: string): Promise<StoppedSession> {
  const id = sessionIdOf(socket) ?? socket;
  const pid = await stopSession(id, socket);
  if (await eventually(PATIENCE_SECS, () => !runsProgram(pid, 'aic-session'))) return { session_id: id, pid };
  throw new AicError('session.stuck', `Session ${id} (pid ${pid}) is still running ${PATIENCE_SECS} s after SIGTERM.`, {
    hint: 'Close its terminal.',
  });
}
