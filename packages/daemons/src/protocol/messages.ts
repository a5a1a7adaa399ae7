import type { CommandRecord } from '@aic/plugin-sdk';

/** How many commands a terminal remembers. */
export const MAX_COMMANDS = 100;

export interface Metrics {
  uptime_secs: number;
  pid: number;
  ipc_request_count: number;
  /** Lines held for `GetRecentLines`, and the most that may be. */
  rb_used: number;
  rb_capacity: number;
  last_command_secs_ago: number | null;
}

export interface SessionInfo {
  id: string;
  /** Of aic-session, not of its shell. */
  pid: number;
  /** `Attached` while it runs. */
  state: string;
  created_at: string;
  last_command_at?: string | null;
  attached_tty?: string | null;
  shell?: string | null;
  cwd?: string | null;
}

export interface CommandStarted {
  session_id: string;
  command_id: string;
  command: string;
  cwd?: string | null;
  shell?: string | null;
  pid?: number | null;
  started_at: string;
}

export interface CommandFinished {
  session_id: string;
  command_id: string;
  exit_code: number;
  finished_at: string;
  duration_ms?: number | null;
}

export interface ServiceStatus {
  id: string;
  plugin: string | null;
  state: 'starting' | 'running' | 'off' | 'failed';
  /** Why it failed. */
  reason: string | null;
}

/** Every request by name: the data that it carries, and its answer. */
export interface Exchanges {
  Ping: { data: undefined; answer: 'Pong' };
  GetMetrics: { data: undefined; answer: { Metrics: Metrics } };
  GetVersion: { data: undefined; answer: { Version: { version: string } } };

  GetLastCommand: { data: undefined; answer: { CommandData: CommandRecord } };
  /** `id` is a record's id, or the start of one. */
  GetCommand: { data: { id: string }; answer: { CommandData: CommandRecord } };
  GetRecentLines: { data: { count: number }; answer: { Lines: string[] } };
  /** Oldest first. `output: false` leaves `output_lines` empty, which spares decoding them. */
  GetRecentCommands: { data: { count: number; output?: boolean }; answer: { CommandRecords: CommandRecord[] } };
  /** Lets aicd rebuild its registry from the sockets that it finds. */
  GetSessionInfo: { data: undefined; answer: { SessionInfo: SessionInfo } };

  ListSessions: { data: undefined; answer: { Sessions: SessionInfo[] } };
  ListServices: { data: undefined; answer: { Services: ServiceStatus[] } };
  RegisterSession: { data: SessionInfo; answer: 'Pong' };
  UnregisterSession: { data: { id: string }; answer: 'Pong' };
  StopSession: { data: { id: string }; answer: 'Pong' };
  Shutdown: { data: undefined; answer: 'Pong' };
  CommandStarted: { data: CommandStarted; answer: 'Pong' };
  CommandFinished: { data: CommandFinished; answer: 'Pong' };
}

export type RequestName = keyof Exchanges;
export type DataOf<Name extends RequestName> = Exchanges[Name]['data'];
export type AnswerTo<Name extends RequestName> = Exchanges[Name]['answer'];

export interface ErrorAnswer {
  Error: { message: string };
}
