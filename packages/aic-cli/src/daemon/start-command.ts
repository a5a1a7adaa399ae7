import { versionSkew } from '@aic/daemons/control/daemon-status';
import { startDaemon, type Started } from '@aic/daemons/control/start-daemon';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

export const foregroundFlag = Flags.boolean({ description: 'Stay in this terminal, and log to it too.' });

/** What `daemon start` and `daemon restart` share. */
export abstract class StartCommand extends CoreCommand<Started> {
  protected async start({ foreground }: { foreground: boolean }): Promise<Started> {
    if (foreground) return (await import('./be-daemon.ts')).beDaemon(this.config);
    const result = await withProgress('Starting aicd', startDaemon(this.engine));
    const skew = versionSkew(result.status, this.config.version);
    if (skew) this.engine.warn(`${skew} Run \`aic daemon restart\`.`);
    return result;
  }

  protected render({ started, status }: Started): void {
    this.print(`aicd ${started ? 'started' : 'is already running'} (pid ${status.pid ?? 'unknown'}).`);
  }

  protected override toDocument({ started, status }: Started): unknown {
    return { schema_version: 1, started, running: true, ...status };
  }
}
