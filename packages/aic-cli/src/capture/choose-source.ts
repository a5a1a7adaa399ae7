import { existsSync } from 'node:fs';
import { socketOfSession } from '@aic/daemons/protocol/choose-session';
import { isSessionId, sessionSocketName } from '@aic/daemons/protocol/sockets';
import type { Context } from '@aic/engine/config/context';
import type { Services } from '@aic/engine/registry/services';
import { AicError } from '@aic/plugin-sdk';
import { hookedShell, isTypedElsewhere } from './hooked-shell.ts';
import { sourceOf, type RecordSource } from './record-source.ts';
import { sessionSource } from './session-source.ts';
import { isOnAnotherTerminal } from './terminal-id.ts';

/** The commands of the session named, or else of this terminal and never another's. Undefined if nothing has them. */
export async function chooseSource(services: Services, session: string | undefined): Promise<RecordSource | undefined> {
  if (session !== undefined)
    return (await sessionSource(socketOfSession(services.paths, session))) ?? noSession(session);

  const shell = hookedShell(services);
  if (!shell || !isTypedElsewhere(shell)) {
    const spooled =
      shell && existsSync(`${shell.files}.spool`) && (await import('./spool.ts')).readSpool(services, shell);
    if (spooled) return sourceOf(spooled);
    const socket = ownSocket(services);
    const source = socket === undefined ? undefined : await sessionSource(socket);
    if (source) return source;
  }

  const { TMUX, TMUX_PANE } = services.env;
  return TMUX && TMUX_PANE ? sourceOf((await import('./tmux-pane.ts')).readPane(services, TMUX_PANE)) : undefined;
}

function ownSocket({ env, paths, config }: Context): string | undefined {
  const { AIC_SESSION_ID: id, AIC_SESSION_TTY: device, AIC_SESSION_SOCKET: socket } = env;
  if (!isSessionId(id)) return config.server?.socket_path;
  // A startup file may have changed XDG_RUNTIME_DIR since the session made its socket.
  if (!socket?.endsWith(`/${sessionSocketName(id)}`)) return socketOfSession(paths, id);
  return device && isOnAnotherTerminal(device) ? undefined : socket;
}

function noSession(id: string): never {
  throw new AicError('session.not-found', `No session ${id} is running.`, { hint: 'Run `aic sessions` to list them.' });
}
