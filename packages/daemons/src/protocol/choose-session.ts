import type { Context } from '@aic/engine/config/context';
import type { Paths } from '@aic/engine/config/paths';
import { AicError } from '@aic/plugin-sdk';
import { join } from 'node:path';
import { findSocket, isSessionId, listSessionSockets, sessionSocketName } from './sockets.ts';

/** Where the session of this id listens, or would. The start of an id will do if only one session has it. */
export function socketOfSession(paths: Paths, id: string): string {
  if (!isSessionId(id)) {
    throw new AicError('session.bad-id', `${JSON.stringify(id)} is not a session id, which is 1 to 16 hex digits.`, {
      hint: 'Run `aic sessions` to list them.',
      exitCode: 2,
    });
  }
  const exact = findSocket(paths, sessionSocketName(id));
  if (exact) return exact;
  const [match, other] = listSessionSockets(paths).filter((session) => session.id.startsWith(id.toLowerCase()));
  if (other) {
    throw new AicError('session.ambiguous', `More than one session's id starts with ${id}.`, {
      hint: 'Give more of the id; `aic sessions` lists them.',
      exitCode: 2,
    });
  }
  return match?.socket ?? join(paths.runtime, sessionSocketName(id));
}

/** The socket that `status`, `doctor` and `top` report on. It may be another terminal's. */
export function chooseSessionSocket({ env, paths, config }: Context, id: string | undefined): string | undefined {
  if (id !== undefined) return socketOfSession(paths, id);
  if (isSessionId(env.AIC_SESSION_ID)) return socketOfSession(paths, env.AIC_SESSION_ID);
  return config.server?.socket_path ?? listSessionSockets(paths)[0]?.socket ?? findSocket(paths, 'session.sock');
}
