import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Args } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { installPlugin, type Installed } from '../../plugins/install/install-plugin.ts';
import { parseSource } from '../../plugins/install/plugin-source.ts';
import { noticeRights } from '../../plugins/install/rights-notice.ts';

interface Installs {
  schema_version: 1;
  installed: Installed[];
}

export class PluginsInstall extends CoreCommand<Installs> {
  static override summary = 'Install a plugin from a tarball, a folder, a git URL or a registry.';
  static override description =
    "Plugins run with your rights. No install script is run. aic's own short names come from tarballs shipped with it.";
  static override examples = [
    '<%= config.bin %> plugins install kubernetes',
    '<%= config.bin %> plugins install ./acme-checks-0.1.0.tgz',
    '<%= config.bin %> plugins install git+ssh://git@git.example.com/ops/acme-checks.git#v1',
  ];
  static override strict = false;
  static override args = {
    plugin: Args.string({ description: 'One or more.', required: true, ignoreStdin: true }),
  };

  protected async execute(): Promise<Installs> {
    const { argv } = await this.parse(PluginsInstall);
    const sources = [...new Set(argv as string[])].map((typed) => parseSource(this.engine, typed));
    const announce = (found: Installed): void => noticeRights('Installing', found, found.source);
    const installed: Installed[] = [];
    for (const source of sources) {
      const plugin = await untilInterrupted((signal) =>
        withProgress('Installing', installPlugin(this.engine, source, { signal, announce })),
      );
      // At once, since a later one may fail.
      if (!this.jsonEnabled()) this.print(`Installed ${plugin.name} ${plugin.version}.`);
      installed.push(plugin);
    }
    return { schema_version: 1, installed };
  }

  protected render(): void {
    this.print('A running chat or aicd takes it up when restarted.');
  }
}
