import { API_VERSION } from '@aic/plugin-sdk';
import { formatTable } from '@aic/plugin-sdk/terminal/table';
import { CoreCommand } from '../../core-command.ts';
import { listPlugins, type PluginSummary } from '../../plugins/list-plugins.ts';
import { SDK, shippedTarball, shortName } from '../../plugins/shipped-plugins.ts';
import { openEngine } from '../../startup/open-engine.ts';

interface PluginList {
  schema_version: 1;
  api_version: number;
  /** The folder that aic is installed in. */
  install: string;
  /** The SDK's tarball. */
  sdk: string;
  plugins: PluginSummary[];
  available: PluginSummary[];
}

export class Plugins extends CoreCommand<PluginList> {
  static override summary = 'List the plugins, and where each came from.';
  static override hiddenAliases = ['plugins:list'];

  protected async execute(): Promise<PluginList> {
    await this.parse(Plugins);
    // Without the user's config, so that a plugin's tests can find aic whatever state that is in.
    const { paths, redactor } = openEngine(this.config, { config: {} });
    const { plugins, available } = listPlugins(paths);
    return {
      schema_version: 1,
      api_version: API_VERSION,
      install: paths.install,
      sdk: shippedTarball(paths, SDK),
      plugins: plugins.map((plugin) => ({ ...plugin, source: plugin.source && redactor.hideSecrets(plugin.source) })),
      available,
    };
  }

  protected render({ plugins, available }: PluginList): void {
    const rows = plugins.map((plugin) => [plugin.name, plugin.version ?? '?', describeOrigin(plugin)]);
    const offers = available.map(({ name }) => `Optional: aic plugins install ${shortName(name)}`);
    this.print(...formatTable([['NAME', 'VERSION', 'FROM'], ...rows]), ...(offers.length > 0 ? ['', ...offers] : []));
  }
}

function describeOrigin({ name, origin, root, source, overrides, problem }: PluginSummary): string {
  const installed = source === name ? "installed from aic's tarball" : `installed from ${source ?? ''}`;
  const from = { shipped: 'shipped with aic', linked: `linked to ${root}`, installed }[origin];
  if (problem) return `${from}; skipped: ${problem}`;
  return overrides ? `${from}; overrides the shipped ${overrides}` : from;
}
