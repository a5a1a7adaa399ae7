import { join } from 'node:path';
import type { Paths } from '@aic/engine/config/paths';
import type { Handlers } from '../protocol/server.ts';
import { findSocket, sessionSocketName } from '../protocol/sockets.ts';
import type { DaemonLog } from './daemon-log.ts';
import type { ServiceRunner } from './service-runner.ts';
import { SessionRegistry } from './session-registry.ts';
import { stopSession } from './stop-session.ts';

export interface Controlled {
  paths: Paths;
  version: string;
  log: DaemonLog;
  runner: ServiceRunner;
  requestCount: () => number;
  shutDown: () => void;
}

/** What aicd answers on its socket. */
export function controlHandlers({ paths, version, log, runner, requestCount, shutDown }: Controlled): Handlers {
  const sessions = new SessionRegistry(paths);
  let lastCommandAt: number | undefined;
  // Of a hook's command only the time and folder are used: its line may hold a secret.
  const commandSeen = (id: string, last_command_at: string, cwd?: string | null): 'Pong' => {
    lastCommandAt = Date.now();
    sessions.update(id, { last_command_at, cwd });
    log.write('debug', 'command event', { id });
    return 'Pong';
  };

  return {
    Ping: () => 'Pong',
    GetVersion: () => ({ Version: { version } }),
    GetMetrics: () => ({
      Metrics: {
        uptime_secs: Math.floor(process.uptime()),
        pid: process.pid,
        ipc_request_count: requestCount(),
        rb_used: 0,
        rb_capacity: 0,
        last_command_secs_ago: lastCommandAt === undefined ? null : Math.floor((Date.now() - lastCommandAt) / 1000),
      },
    }),
    ListServices: () => ({ Services: runner.statuses }),
    ListSessions: async () => ({ Sessions: await sessions.list() }),
    RegisterSession(info) {
      sessions.register(info);
      log.write('debug', 'session registered', { id: info.id, pid: info.pid });
      return 'Pong';
    },
    UnregisterSession({ id }) {
      sessions.unregister(id);
      log.write('debug', 'session unregistered', { id });
      return 'Pong';
    },
    async StopSession({ id }) {
      const name = sessionSocketName(id);
      const pid = await stopSession(id, findSocket(paths, name) ?? join(paths.runtime, name));
      log.write('info', 'session stopped', { id, pid });
      return 'Pong' as const;
    },
    CommandStarted: ({ session_id, started_at, cwd }) => commandSeen(session_id, started_at, cwd),
    CommandFinished: ({ session_id, finished_at }) => commandSeen(session_id, finished_at),
    Shutdown() {
      shutDown();
      return 'Pong';
    },
  };
}
