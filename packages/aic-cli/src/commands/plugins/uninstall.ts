import { revokeProbeGrants } from '@aic/engine/effects/probe-grants';
import { Args } from '@oclif/core';
import { CoreCommand } from '../../core-command.ts';
import { shippedPlugins } from '../../plugins/shipped-plugins.ts';
import { changeUserPlugins, findUserPlugin } from '../../plugins/user-plugins.ts';

interface Removal {
  schema_version: 1;
  name: string;
  linked: boolean;
  /** The version of the shipped plugin that is in use again. */
  restored: string | null;
}

export class PluginsUninstall extends CoreCommand<Removal> {
  static override summary = 'Remove an installed plugin, or a link.';
  static override description = "Its probes' grants go with it. Its config, its stored data and a linked folder stay.";
  static override hiddenAliases = ['plugins:unlink', 'plugins:remove'];
  static override args = {
    name: Args.string({ description: 'From aic plugins.', required: true, ignoreStdin: true }),
  };

  protected async execute(): Promise<Removal> {
    const { args } = await this.parse(PluginsUninstall);
    const { paths, audit } = this.engine;
    return changeUserPlugins(paths, async (list) => {
      const { name, type } = findUserPlugin(paths, args.name);
      list.remove(name);
      await revokeProbeGrants(this.engine, name);
      // A log that cannot be written is no reason to keep a plugin.
      await audit.tryRecord('plugin_uninstalled', { name });
      const shipped = shippedPlugins(paths).find((plugin) => plugin.name === name && !plugin.optional);
      return { schema_version: 1, name, linked: type === 'link', restored: shipped?.version ?? null };
    });
  }

  protected render({ name, linked, restored }: Removal): void {
    this.print(
      `${linked ? 'Unlinked' : 'Uninstalled'} ${name}.${restored ? ` The shipped ${restored} is in use again.` : ''}`,
    );
  }
}
