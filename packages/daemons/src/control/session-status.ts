import { basename, join } from 'node:path';
import type { Context } from '@aic/engine/config/context';
import { chooseSessionSocket } from '../protocol/choose-session.ts';
import { ask } from '../protocol/client.ts';
import type { Metrics } from '../protocol/messages.ts';
import { listSessionSockets } from '../protocol/sockets.ts';

export interface SessionStatus {
  socket: string;
  pid: number | null;
  alive: boolean;
  metrics: Metrics | null;
  session_id: string | null;
  /** Why it is not alive. */
  reason: string | null;
  version: string | null;
  ping_ms: number | null;
  last_command: { command: string | null; exit_code: number | null } | null;
}

/** The session of that id, else this terminal's, else the living one that was used last. */
export async function chosenSessionStatus(context: Context, id: string | undefined): Promise<SessionStatus> {
  const chosen = await sessionStatus(chooseSessionSocket(context, id) ?? join(context.paths.runtime, 'session.sock'));
  const wasNamed = id !== undefined || context.env.AIC_SESSION_ID || context.config.server?.socket_path;
  if (chosen.alive || wasNamed) return chosen;
  return (await allSessionStatuses(context)).find(({ alive }) => alive) ?? chosen;
}

export function allSessionStatuses({ paths }: Context): Promise<SessionStatus[]> {
  return Promise.all(listSessionSockets(paths).map(({ socket }) => sessionStatus(socket)));
}

export function sessionIdOf(socket: string): string | null {
  return /^session-(.+)\.sock$/.exec(basename(socket))?.[1] ?? null;
}

async function sessionStatus(socket: string): Promise<SessionStatus> {
  const asked = performance.now();
  const [[reply, milliseconds], version, recent] = await Promise.all([
    ask(socket, 'GetMetrics', undefined).then((answer) => [answer, performance.now() - asked] as const),
    ask(socket, 'GetVersion', undefined),
    ask(socket, 'GetRecentCommands', { count: 1, output: false }),
  ]);
  const metrics = reply.status === 'ok' ? reply.answer.Metrics : null;
  const last = recent.status === 'ok' ? recent.answer.CommandRecords.at(-1) : undefined;
  return {
    socket,
    pid: metrics?.pid ?? null,
    alive: reply.status === 'ok',
    metrics,
    session_id: sessionIdOf(socket),
    reason: reply.status === 'ok' ? null : reply.reason,
    version: version.status === 'ok' ? version.answer.Version.version : null,
    ping_ms: metrics && Math.round(milliseconds),
    last_command: last ? { command: last.command, exit_code: last.exit_code } : null,
  };
}
