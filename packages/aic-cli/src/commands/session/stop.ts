import { stopSessions, type StoppedSession } from '@aic/daemons/control/stop-sessions';
import { socketOfSession } from '@aic/daemons/protocol/choose-session';
import { scanSessions } from '@aic/daemons/supervisor/session-scan';
import { AicError } from '@aic/plugin-sdk';
import { Args, Flags } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { NO_SESSIONS } from '../../daemon/session-table.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

export class SessionStop extends CoreCommand<StoppedSession[]> {
  static override summary = 'End a shell session, and the shell in it.';
  static override args = { id: Args.string({ description: "The session's id, or its start.", ignoreStdin: true }) };
  static override flags = {
    all: Flags.boolean({ description: 'End every session.' }),
    session: Flags.string({ description: 'The same as ID.', helpValue: 'ID' }),
  };

  protected async execute(): Promise<StoppedSession[]> {
    const { args, flags } = await this.parse(SessionStop);
    const id = args.id ?? flags.session;
    if ([args.id !== undefined, flags.session !== undefined, flags.all].filter(Boolean).length !== 1) {
      throw new AicError('usage', 'Name one session to stop, or give --all.', {
        hint: 'Run `aic sessions` to list them.',
        exitCode: 2,
      });
    }
    const { paths } = this.engine;
    const sockets =
      id === undefined
        ? (await scanSessions(paths)).filter(({ state }) => state !== 'stale').map(({ socket }) => socket)
        : [socketOfSession(paths, id)];
    return withProgress('Stopping', stopSessions(sockets));
  }

  protected render(stopped: StoppedSession[]): void {
    if (stopped.length === 0) this.print(NO_SESSIONS);
    else this.print(...stopped.map(({ session_id, pid }) => `Stopped session ${session_id} (pid ${pid}).`));
  }

  protected override toDocument(stopped: StoppedSession[]): unknown {
    return { schema_version: 1, stopped };
  }
}
