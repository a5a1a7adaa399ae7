import { secretsLeftOut } from '@aic/daemons/control/daemon-unit';
import { installDaemon } from '@aic/daemons/control/install-daemon';
import { Flags } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';

interface Installed {
  schema_version: 1;
  unit_path: string;
  loaded: boolean;
}

export class DaemonInstall extends CoreCommand<Installed> {
  static override summary = 'Have aicd start at login, as a systemd user unit or a launchd agent.';
  static override flags = { 'no-load': Flags.boolean({ description: 'Only write the file.' }) };

  protected async execute(): Promise<Installed> {
    const load = !(await this.parse(DaemonInstall)).flags['no-load'];
    const missing = secretsLeftOut(this.engine).join(', ');
    if (missing)
      this.engine.warn(`Started by its unit, aicd will not have ${missing}. Put each in the config or the keychain.`);
    const file = await withProgress('Installing aicd', installDaemon(this.engine, { load }));
    return { schema_version: 1, unit_path: file, loaded: load };
  }

  protected render({ unit_path, loaded }: Installed): void {
    this.print(`Wrote ${unit_path}`, loaded ? 'aicd is running, and starts at each login.' : 'It was not loaded.');
  }
}
