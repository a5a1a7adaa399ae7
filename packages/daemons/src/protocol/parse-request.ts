import { isObject } from '@aic/engine/llm/json-values';
import type { RequestName } from './messages.ts';
import { isSessionId } from './sockets.ts';

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === 'string';
const count: Check = (value) => Number.isInteger(value) && (value as number) >= 0;
// Signalling 0 or a negative pid would reach a whole process group.
const pid: Check = (value) => Number.isSafeInteger(value) && (value as number) > 0;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || value === null || check(value);

const FIELDS: Record<RequestName, Record<string, Check>> = {
  Ping: {},
  GetMetrics: {},
  GetVersion: {},
  GetLastCommand: {},
  GetCommand: { id: text },
  GetRecentLines: { count },
  GetRecentCommands: { count },
  GetSessionInfo: {},
  ListSessions: {},
  ListServices: {},
  RegisterSession: {
    id: isSessionId,
    pid,
    state: text,
    created_at: text,
    last_command_at: optional(text),
    attached_tty: optional(text),
    shell: optional(text),
    cwd: optional(text),
  },
  UnregisterSession: { id: isSessionId },
  StopSession: { id: isSessionId },
  Shutdown: {},
  CommandStarted: {
    session_id: isSessionId,
    command_id: text,
    command: text,
    cwd: optional(text),
    shell: optional(text),
    pid: optional(count),
    started_at: text,
  },
  CommandFinished: {
    session_id: isSessionId,
    command_id: text,
    exit_code: Number.isInteger,
    finished_at: text,
    duration_ms: optional(count),
  },
};

/** A frame's body as a known request whose data has the right shape. Anything else throws, saying what is wrong. */
export function parseRequest(body: string): { name: RequestName; data: unknown } {
  const [name, data] = nameAndData(body);
  if (!Object.hasOwn(FIELDS, name)) throw new Error(`${JSON.stringify(name.slice(0, 60))} is not a known request`);
  for (const [field, check] of Object.entries(FIELDS[name as RequestName])) {
    if (!isObject(data) || !check(data[field])) throw new Error(`${name} lacks a valid ${field}`);
  }
  return { name: name as RequestName, data };
}

function nameAndData(body: string): [string, unknown] {
  let message: unknown;
  try {
    message = JSON.parse(body);
  } catch {
    throw new Error('the request is not JSON');
  }
  if (typeof message === 'string') return [message, undefined];
  const [entry, ...others] = isObject(message) ? Object.entries(message) : [];
  if (!entry || others.length > 0) throw new Error('a request is a string, or an object with one key');
  return entry;
}
