import { eventually } from '@aic/engine/config/deadlines';
import type { Paths } from '@aic/engine/config/paths';
import { AicError } from '@aic/plugin-sdk';
import { ask } from '../protocol/client.ts';
import { DAEMON_SOCKET, findSocket } from '../protocol/sockets.ts';
import { lockHolder, tryDaemonLock } from './daemon-lock.ts';

export const ALREADY_RUNNING = 'daemon.already-running';
const PATIENCE_SECS = 8;

/** Takes the daemon's lock, and returns what gives it up. A holder with no socket is starting or leaving, and is waited for. */
export async function becomeDaemon(paths: Paths): Promise<() => void> {
  let release: (() => void) | undefined;
  await eventually(PATIENCE_SECS, async () => {
    // Asked first, since a daemon whose pid file was deleted holds no lock that could be seen.
    if (await isListening(paths)) return true;
    release = tryDaemonLock(paths);
    return release !== undefined;
  });
  if (release) return release;
  const pid = lockHolder(paths);
  throw new AicError(ALREADY_RUNNING, `aicd is already running${pid === undefined ? '' : ` (pid ${pid})`}.`, {
    hint: 'Run `aic daemon restart` to replace it.',
  });
}

async function isListening(paths: Paths): Promise<boolean> {
  const socket = findSocket(paths, DAEMON_SOCKET);
  return socket !== undefined && ['ok', 'timeout'].includes((await ask(socket, 'Ping', undefined)).status);
}
