import { AicCommand } from '@aic/plugin-sdk/command';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Flags } from '@oclif/core';
import { TIMER } from '../../timer.ts';

interface Uninstalled {
  schema_version: 1;
  removed: string | null;
}

export class SnapshotUninstall extends AicCommand<Uninstalled> {
  static override summary = 'Stop the timer and remove it. The snapshots stay.';
  static override flags = { 'no-load': Flags.boolean({ description: 'Only remove the files.' }) };

  protected async execute(): Promise<Uninstalled> {
    const load = !(await this.parse(SnapshotUninstall)).flags['no-load'];
    const { timers } = await this.host();
    const file = await withProgress('Removing the timer', timers.uninstall(TIMER, { load }));
    return { schema_version: 1, removed: file ?? null };
  }

  protected render({ removed }: Uninstalled): void {
    this.log(removed === null ? 'The timer is not installed.' : `Removed ${removed}`);
  }
}
