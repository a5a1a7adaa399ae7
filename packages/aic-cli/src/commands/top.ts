import { daemonStatus, type DaemonStatus } from '@aic/daemons/control/daemon-status';
import { allSessionStatuses, chosenSessionStatus, type SessionStatus } from '@aic/daemons/control/session-status';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { describeDaemon } from '../daemon/describe.ts';
import { isSession, sessionTable } from '../daemon/session-table.ts';
import { sessionFlag } from '../flags.ts';

const REFRESH_MS = 1000;

interface Sample {
  schema_version: 1;
  daemon: DaemonStatus;
  sessions: SessionStatus[];
}

export class Top extends CoreCommand<Sample> {
  static override summary = 'Watch aicd and the shell sessions. With no terminal, or with --json, print one sample.';
  static override flags = {
    session: sessionFlag,
    all: Flags.boolean({ description: 'Every session.', exclusive: ['session'] }),
  };

  #chosen: { all?: boolean; session?: string } = {};

  protected async execute(): Promise<Sample> {
    this.#chosen = (await this.parse(Top)).flags;
    return this.#sample();
  }

  protected async render(sample: Sample): Promise<void> {
    if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === 'dumb') {
      this.print(...lines(sample));
      return;
    }
    const { showLive } = await import('../ui/live-screen.ts');
    await showLive(async () => [...lines(await this.#sample()), '', 'Press q to quit.'], REFRESH_MS);
  }

  async #sample(): Promise<Sample> {
    const { all, session } = this.#chosen;
    const [daemon, sessions] = await Promise.all([
      daemonStatus(this.engine.paths),
      all ? allSessionStatuses(this.engine) : chosenSessionStatus(this.engine, session),
    ]);
    return { schema_version: 1, daemon, sessions: [sessions].flat().filter(isSession) };
  }
}

function lines({ daemon, sessions }: Sample): string[] {
  return [describeDaemon(daemon), '', ...sessionTable(sessions)];
}
