import { uninstallDaemon } from '@aic/daemons/control/install-daemon';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

interface Uninstalled {
  schema_version: 1;
  removed: string | null;
}

export class DaemonUninstall extends CoreCommand<Uninstalled> {
  static override summary = "Stop aicd's unit and remove it.";
  static override flags = { 'no-load': Flags.boolean({ description: 'Only remove the file.' }) };

  protected async execute(): Promise<Uninstalled> {
    const load = !(await this.parse(DaemonUninstall)).flags['no-load'];
    const file = await withProgress('Uninstalling aicd', uninstallDaemon(this.engine, { load }));
    return { schema_version: 1, removed: file ?? null };
  }

  protected render({ removed }: Uninstalled): void {
    this.print(removed === null ? 'aicd is not installed.' : `Removed ${removed}`);
  }
}
