import type { Paths } from '@aic/engine/config/paths';
import { ask } from '../protocol/client.ts';
import type { SessionInfo } from '../protocol/messages.ts';
import { scanSessions } from '../supervisor/session-scan.ts';
import { daemonSocket } from './daemon-status.ts';

export interface ListedSession {
  session_id: string;
  pid: number | null;
  /** `attached`, `unresponsive`, or `stale` for the socket of one that was killed. */
  state: string;
  created_at: string | null;
  last_command_at: string | null;
  attached_tty: string | null;
  shell: string | null;
  cwd: string | null;
}

/** aicd's registry, completed by the sessions' own sockets: it works as well with aicd stopped or frozen. Oldest first. */
export async function listSessions(paths: Paths): Promise<ListedSession[]> {
  const [reply, scanned] = await Promise.all([
    ask(daemonSocket(paths), 'ListSessions', undefined),
    scanSessions(paths),
  ]);
  const sessions = new Map<string, Partial<SessionInfo>>();
  for (const info of reply.status === 'ok' ? reply.answer.Sessions : []) sessions.set(info.id, info);
  for (const session of scanned) {
    const found = session.state === 'live' ? session.info : { state: session.state };
    sessions.set(session.id, { ...sessions.get(session.id), ...found });
  }
  return [...sessions]
    .map(([id, info]) => ({
      session_id: id,
      pid: info.pid ?? null,
      state: info.state?.toLowerCase() ?? 'attached',
      created_at: info.created_at ?? null,
      last_command_at: info.last_command_at ?? null,
      attached_tty: info.attached_tty ?? null,
      shell: info.shell ?? null,
      cwd: info.cwd ?? null,
    }))
    .sort((one, other) => (one.created_at ?? '').localeCompare(other.created_at ?? ''));
}
