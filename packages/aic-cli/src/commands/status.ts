import { allSessionStatuses, chosenSessionStatus, type SessionStatus } from '@aic/daemons/control/session-status';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { sessionTable } from '../daemon/session-table.ts';
import { sessionFlag } from '../flags.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

export class Status extends CoreCommand<SessionStatus | SessionStatus[]> {
  static override summary = "Show this terminal's shell session: its pid, whether it answers, and its last command.";
  static override flags = {
    session: sessionFlag,
    all: Flags.boolean({ description: 'Every session.', exclusive: ['session'] }),
  };

  protected async execute(): Promise<SessionStatus | SessionStatus[]> {
    const { all, session } = (await this.parse(Status)).flags;
    const asked = all ? allSessionStatuses(this.engine) : chosenSessionStatus(this.engine, session);
    return withProgress<SessionStatus | SessionStatus[]>('Asking the session', asked);
  }

  protected render(result: SessionStatus | SessionStatus[]): void {
    const statuses = [result].flat();
    this.print(...sessionTable(statuses));
    for (const { session_id, version } of statuses) {
      if (version === null || version === this.config.version) continue;
      this.engine.warn(
        `Session ${session_id ?? ''} is version ${version}, and aic is ${this.config.version}. Open a new shell.`,
      );
    }
  }
}
