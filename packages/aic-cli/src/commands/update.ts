import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../core-command.ts';
import type { UpdateReport } from '../update/run-update.ts';

export class Update extends CoreCommand<UpdateReport> {
  static override summary = 'Update aic to the latest release, or to the one that you name.';
  static override description = 'aic looks for a release only when you run this. A failed update changes nothing.';
  static override examples = ['aic update', 'aic update --check', 'aic update --to 1.4.0'];
  static override flags = {
    check: Flags.boolean({
      description: 'Change nothing, and exit with 1 if there is a newer release.',
      exclusive: ['to', 'force'],
    }),
    to: Flags.string({ description: 'Install this version, even an older one.', helpValue: 'VERSION' }),
    force: Flags.boolean({ description: 'Install it even if it is not newer than this one.' }),
  };

  protected async execute(): Promise<UpdateReport> {
    const { check, to, force } = (await this.parse(Update)).flags;
    const { runUpdate } = await import('../update/run-update.ts');
    const current = this.config.version;
    return untilInterrupted((signal) => runUpdate(this.engine, { current, check, to, force, signal }));
  }

  protected render({ status, current, target, plugins, daemon_restarted }: UpdateReport): void {
    if (status === 'available') this.print(`aic ${target} is available, and this is ${current}. Run \`aic update\`.`);
    else if (status === 'up-to-date') this.print(`aic ${current} needs no update.`);
    else {
      this.print(
        target === current ? `Installed aic ${target} again.` : `Updated aic from ${current} to ${target}.`,
        ...plugins.map((name) => `Updated ${name} with it.`),
        ...(daemon_restarted ? ['Restarted aicd.'] : []),
        'Open terminals keep their aic-session until you close them.',
      );
    }
  }

  protected override exitCodeOf({ status }: UpdateReport): number {
    return status === 'available' ? 1 : 0;
  }
}
