import { dirname } from 'node:path';
import { resolvePaths, type Paths } from '@aic/engine/config/paths';
import { systemReason } from '@aic/engine/config/system-error';
import { Config, Plugin, settings, type Interfaces } from '@oclif/core';
import { loadPlugin, SkippedPlugin } from '../plugins/load-plugin.ts';
import { shippedPlugins } from '../plugins/shipped-plugins.ts';
import { userPlugins, type UserPlugin } from '../plugins/user-plugins.ts';

/** aic, its shipped plugins and then the user's. One of theirs replaces the shipped one of its name, unless it is broken. */
export async function loadOclif({ withUserPlugins = true } = {}): Promise<Config> {
  // Otherwise NODE_ENV=development, which is common in users' shells, sends oclif looking for TypeScript sources.
  settings.enableAutoTranspile = false;
  // This code runs only from a bundle in dist/.
  const paths = resolvePaths(process.env, dirname(__dirname));
  const aic = new Plugin({ root: paths.install, isRoot: true });
  const [shipped, added] = await Promise.all([
    Promise.all(
      shippedPlugins(paths)
        .filter(({ optional }) => !optional)
        .map(loadOrSkip),
    ),
    withUserPlugins ? loadUserPlugins(paths) : [],
    aic.load(),
  ]);
  const plugins = new Map([aic, ...shipped].map((plugin) => [plugin.name, plugin]));
  for (const plugin of added) {
    const givesWay = plugins.has(plugin.name) && (plugin instanceof SkippedPlugin || plugin.name === aic.name);
    if (givesWay) plugin.name += ' (your copy)';
    plugins.set(plugin.name, plugin);
  }
  return Config.load({ root: aic.root, plugins });
}

async function loadUserPlugins(paths: Paths): Promise<Interfaces.Plugin[]> {
  let listed: UserPlugin[];
  try {
    listed = userPlugins(paths);
  } catch (error) {
    return [await skip('list', paths.share, error)];
  }
  return Promise.all(listed.map(loadOrSkip));
}

function loadOrSkip({ name, root }: { name: string; root: string }): Promise<Interfaces.Plugin> {
  return loadPlugin(root).catch((error: unknown) => skip(name, root, error));
}

async function skip(name: string, root: string, error: unknown): Promise<Interfaces.Plugin> {
  const plugin = new SkippedPlugin(name, root, systemReason(error));
  await plugin.load();
  return plugin;
}
