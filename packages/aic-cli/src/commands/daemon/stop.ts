import { stopDaemon } from '@aic/daemons/control/stop-daemon';
import { CoreCommand } from '../../core-command.ts';
import { openEngine } from '../../startup/open-engine.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

export class DaemonStop extends CoreCommand<boolean> {
  static override summary = 'Stop aicd, once it has finished what is under way. Shells keep running.';

  protected async execute(): Promise<boolean> {
    await this.parse(DaemonStop);
    // A mistake in the config must not keep a daemon from being stopped.
    return withProgress('Stopping aicd', stopDaemon(openEngine(this.config, { config: {} })));
  }

  protected render(stopped: boolean): void {
    this.print(stopped ? 'aicd stopped.' : 'aicd is not running.');
  }

  protected override toDocument(stopped: boolean): unknown {
    return { schema_version: 1, stopped, running: false };
  }
}
