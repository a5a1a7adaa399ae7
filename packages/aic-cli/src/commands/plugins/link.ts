import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { untilInterrupted } from '@aic/plugin-sdk/terminal/interrupt';
import { withProgress } from '@aic/plugin-sdk/terminal/progress';
import { Args } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { inspectApart } from '../../plugins/check/inspect-apart.ts';
import { noticeRights } from '../../plugins/install/rights-notice.ts';
import { requirePlugin } from '../../plugins/plugin-package.ts';
import { changeUserPlugins } from '../../plugins/user-plugins.ts';

interface Link {
  schema_version: 1;
  name: string;
  version: string;
  root: string;
}

export class PluginsLink extends CoreCommand<Link> {
  static override summary = 'Use a plugin from its folder, while you work on it.';
  static override description = 'Nothing is copied or built: aic runs whatever the folder holds at each start.';
  static override args = { dir: Args.string({ description: "The plugin's folder.", default: '.', ignoreStdin: true }) };

  protected async execute(): Promise<Link> {
    const { args } = await this.parse(PluginsLink);
    const { cwd, paths, audit, warn } = this.engine;
    const { name, version } = requirePlugin(resolve(cwd, args.dir));
    const root = realpathSync(resolve(cwd, args.dir));
    noticeRights('Linking', { name, version }, root);
    await changeUserPlugins(paths, async (list) => {
      await audit.record('plugin_linked', { name, version, root });
      list.put({ name, type: 'link', root });
    });
    const { problems } = await untilInterrupted((signal) =>
      withProgress('Loading', inspectApart(this.engine, root, 'load', signal)),
    );
    for (const problem of problems) warn(`${name} does not work yet: ${problem}`);
    return { schema_version: 1, name, version, root };
  }

  protected render({ name, version }: Link): void {
    this.print(`Linked ${name} ${version}. Undo with: aic plugins uninstall ${name}`);
  }
}
