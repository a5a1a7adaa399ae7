import { listSessions, type ListedSession } from '@aic/daemons/control/list-sessions';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { span } from '../daemon/describe.ts';
import { NO_SESSIONS } from '../daemon/session-table.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { formatTable } from '@aic/plugin-sdk/terminal/table';

export class Sessions extends CoreCommand<ListedSession[]> {
  static override summary = 'List the shell sessions that are being captured.';
  static override flags = {
    all: Flags.boolean({ description: 'Also those that were killed and left a socket behind.' }),
    session: Flags.string({ description: 'Only those whose id starts with this.', helpValue: 'ID' }),
  };

  protected async execute(): Promise<ListedSession[]> {
    const { all, session = '' } = (await this.parse(Sessions)).flags;
    const sessions = await withProgress('Asking the sessions', listSessions(this.engine.paths));
    return sessions.filter(({ session_id, state }) => (all || state !== 'stale') && session_id.startsWith(session));
  }

  protected render(sessions: ListedSession[]): void {
    if (sessions.length === 0) {
      this.print(NO_SESSIONS);
      return;
    }
    const ago = (time: string | null): string => (time ? `${span((Date.now() - Date.parse(time)) / 1000)} ago` : '-');
    const rows = sessions.map((session) => [
      session.session_id,
      String(session.pid ?? '-'),
      session.state + (session.session_id === this.engine.env.AIC_SESSION_ID ? ' (this one)' : ''),
      ago(session.created_at),
      ago(session.last_command_at),
      session.attached_tty ?? '-',
      session.shell ?? '-',
      session.cwd ?? '-',
    ]);
    this.print(
      ...formatTable([['SESSION', 'PID', 'STATE', 'STARTED', 'LAST COMMAND', 'TTY', 'SHELL', 'FOLDER'], ...rows]),
    );
  }
}
