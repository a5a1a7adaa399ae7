import type { Started } from '@aic/daemons/control/start-daemon';
import { foregroundFlag, StartCommand } from '../../daemon/start-command.ts';

export class DaemonStart extends StartCommand {
  static override summary = 'Start aicd, unless it is running.';
  static override flags = { foreground: foregroundFlag };

  protected async execute(): Promise<Started> {
    return this.start((await this.parse(DaemonStart)).flags);
  }
}
