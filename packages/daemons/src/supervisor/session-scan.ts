import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Paths } from '@aic/engine/config/paths';
import { ask } from '../protocol/client.ts';
import type { SessionInfo } from '../protocol/messages.ts';
import { listSessionSockets, type SessionSocket } from '../protocol/sockets.ts';

const PATIENCE_MS = 1000;
const BIND_TO_LISTEN_MS = 50;

/** A `stale` socket was left by a session that was killed. An `unresponsive` one is frozen, or very busy. */
export type ScannedSession = SessionSocket &
  ({ state: 'live'; info: SessionInfo } | { state: 'stale' | 'unresponsive' });

/** Asks every session's socket at once. */
export function scanSessions(paths: Paths): Promise<ScannedSession[]> {
  return Promise.all(listSessionSockets(paths).map(askSession));
}

/** Returns how many there were. */
export async function removeStaleSockets(paths: Paths): Promise<number> {
  const suspects = (await scanSessions(paths)).filter(({ state }) => state === 'stale');
  if (suspects.length === 0) return 0;
  // A session that is starting refuses connections for an instant too.
  await sleep(BIND_TO_LISTEN_MS);
  const stale = (await Promise.all(suspects.map(askSession))).filter(({ state }) => state === 'stale');
  for (const { socket } of stale) rmSync(socket, { force: true });
  return stale.length;
}

async function askSession({ id, socket }: SessionSocket): Promise<ScannedSession> {
  const reply = await ask(socket, 'GetSessionInfo', undefined, PATIENCE_MS);
  if (reply.status === 'ok') return { id, socket, state: 'live', info: { ...reply.answer.SessionInfo, id } };
  if (reply.status === 'absent') return { id, socket, state: 'stale' };
  // A shell that was opened under the Rust tool can tell only its metrics.
  const older = reply.status === 'timeout' ? reply : await ask(socket, 'GetMetrics', undefined, PATIENCE_MS);
  if (older.status !== 'ok') return { id, socket, state: 'unresponsive' };
  const { pid, uptime_secs } = older.answer.Metrics;
  const created_at = new Date(Date.now() - (uptime_secs || 0) * 1000).toISOString();
  return { id, socket, state: 'live', info: { id, pid, state: 'Attached', created_at } };
}
