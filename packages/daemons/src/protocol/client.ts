import { connect } from 'node:net';
import { errorCode, systemReason } from '@aic/engine/config/system-error';
import { encodeFrame, readFrames } from './frames.ts';
import type { AnswerTo, DataOf, ErrorAnswer, RequestName } from './messages.ts';

/** `absent`: nothing listens there. `timeout`: something does, and is frozen or busy. `refused`: it answered `Error`. */
export type Reply<Answer> =
  { status: 'ok'; answer: Answer } | { status: 'absent' | 'timeout' | 'refused' | 'broken'; reason: string };

const ANSWER_NAMES: Partial<Record<RequestName, string>> = {
  GetMetrics: 'Metrics',
  GetVersion: 'Version',
  GetLastCommand: 'CommandData',
  GetCommand: 'CommandData',
  GetRecentLines: 'Lines',
  GetRecentCommands: 'CommandRecords',
  GetSessionInfo: 'SessionInfo',
  ListSessions: 'Sessions',
  ListServices: 'Services',
};

const DEADLINE_STEPS = 10;

/** One request on a connection of its own. It never throws, and waits no longer than `timeoutMs`. */
export async function ask<Name extends RequestName>(
  socketPath: string,
  name: Name,
  data: DataOf<Name>,
  timeoutMs = 2000,
): Promise<Reply<AnswerTo<Name>>> {
  const socket = connect(socketPath);
  // Counted in steps, so that time for which this process was too busy to listen is not blamed on the other.
  let stepsLeft = DEADLINE_STEPS;
  const deadline = setInterval(() => {
    if (--stepsLeft === 0) socket.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' }));
  }, timeoutMs / DEADLINE_STEPS);
  try {
    socket.write(encodeFrame(data === undefined ? name : { [name]: data }));
    for await (const body of readFrames(socket)) return interpret(name, JSON.parse(body));
    return { status: 'broken', reason: 'it closed the connection without an answer' };
  } catch (error) {
    const code = errorCode(error);
    // EAGAIN: the queue of connections is full, because nothing accepts them.
    if (code === 'ETIMEDOUT' || code === 'EAGAIN') return { status: 'timeout', reason: 'it did not answer in time' };
    if (code === 'ENOENT' || code === 'ECONNREFUSED') return { status: 'absent', reason: 'it is not running' };
    return { status: 'broken', reason: systemReason(error) };
  } finally {
    clearInterval(deadline);
    socket.destroy();
  }
}

function interpret<Name extends RequestName>(name: Name, answer: unknown): Reply<AnswerTo<Name>> {
  const answerName = typeof answer === 'object' && answer !== null ? Object.keys(answer)[0] : answer;
  if (answerName === 'Error') return { status: 'refused', reason: (answer as ErrorAnswer).Error.message };
  if (answerName === (ANSWER_NAMES[name] ?? 'Pong')) return { status: 'ok', answer: answer as AnswerTo<Name> };
  return { status: 'broken', reason: `its answer to ${name} was not understood` };
}
