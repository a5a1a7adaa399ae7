import type { Metrics, SessionInfo } from '../protocol/messages.ts';
import type { Handlers } from '../protocol/server.ts';
import { recordOf, type CommandLog, type LoggedCommand } from './record/command-log.ts';

export interface SessionView {
  /** The log, with all that the shell has printed by now in it. */
  log(): CommandLog;
  info(): SessionInfo;
  requestCount(): number;
  version: string;
}

export function sessionHandlers(session: SessionView): Handlers {
  const commands = (): LoggedCommand[] => session.log().commands;
  return {
    Ping: () => 'Pong',
    GetVersion: () => ({ Version: { version: session.version } }),
    GetSessionInfo: () => ({ SessionInfo: session.info() }),
    GetMetrics: () => ({ Metrics: metrics(session) }),
    GetRecentLines: ({ count }) => ({ Lines: session.log().recentLines(count) }),
    GetRecentCommands: ({ count, output }) => ({
      CommandRecords: (count === 0 ? [] : commands().slice(-count)).map((command) => recordOf(command, output)),
    }),
    GetLastCommand: () => ({ CommandData: recordOf(commands().at(-1) ?? fail('no command has been recorded yet')) }),
    GetCommand: ({ id }) => ({
      CommandData: recordOf(
        commands().findLast(({ facts }) => facts.id.startsWith(id)) ?? fail('no record has that id'),
      ),
    }),
  };
}

function metrics(session: SessionView): Metrics {
  const log = session.log();
  const last = log.commands.at(-1)?.facts.timestamp;
  return {
    uptime_secs: Math.floor(process.uptime()),
    pid: process.pid,
    ipc_request_count: session.requestCount(),
    rb_used: log.recentLines(log.maxLines).length,
    rb_capacity: log.maxLines,
    last_command_secs_ago: last === undefined ? null : Math.max(0, Math.floor((Date.now() - Date.parse(last)) / 1000)),
  };
}

function fail(message: string): never {
  throw new Error(message);
}
