import { AicError } from '@aic/plugin-sdk';
import { ask } from '../protocol/client.ts';
import { runsProgram, sendSignal } from './processes.ts';

/**
 * Sends SIGTERM to the session behind `socket`, and returns its pid. That comes from the session itself at this moment:
 * one that was registered earlier may have been reused, or made up.
 */
export async function stopSession(id: string, socket: string): Promise<number> {
  const reply = await ask(socket, 'GetMetrics', undefined);
  if (reply.status === 'absent') {
    throw new AicError('session.not-found', `No session ${id} is running.`, {
      hint: 'Run `aic sessions` to list them.',
    });
  }
  if (reply.status === 'ok' && runsProgram(reply.answer.Metrics.pid, 'aic-session')) {
    sendSignal(reply.answer.Metrics.pid, 'SIGTERM');
    return reply.answer.Metrics.pid;
  }
  const reason = reply.status === 'ok' ? 'the pid that it gave is not an aic-session of yours' : reply.reason;
  throw new AicError('session.unconfirmed', `Session ${id} was not stopped: ${reason}.`, {
    hint: 'aic signals only a process that it can identify. Close that terminal instead.',
  });
}
