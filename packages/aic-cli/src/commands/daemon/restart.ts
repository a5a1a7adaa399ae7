import type { Started } from '@aic/daemons/control/start-daemon';
import { stopDaemon } from '@aic/daemons/control/stop-daemon';
import { foregroundFlag, StartCommand } from '../../daemon/start-command.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

export class DaemonRestart extends StartCommand {
  static override summary = 'Restart aicd, as after an upgrade or a change to the config. Shells keep running.';
  static override flags = { foreground: foregroundFlag };

  protected async execute(): Promise<Started> {
    const { flags } = await this.parse(DaemonRestart);
    await withProgress('Stopping aicd', stopDaemon(this.engine));
    return this.start(flags);
  }
}
