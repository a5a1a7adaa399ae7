import { realpathSync } from 'node:fs';
import { pluginUnderTest } from '@aic/engine/testing/plugin-under-test';
import type { OpenOptions, PluginUnderTest } from '@aic/plugin-sdk/testing';
import { loadOclif } from '../../startup/load-oclif.ts';
import { loadPlugin } from '../load-plugin.ts';
import { inspectPlugin } from './inspect-plugin.ts';
import { engineWith } from './scratch-plugin.ts';

/** What the SDK's `openPlugin` calls. */
export async function openPlugin(folder: string, options: OpenOptions): Promise<PluginUnderTest> {
  const root = realpathSync(folder);
  const oclif = await loadOclif({ withUserPlugins: false });
  const plugin = await loadPlugin(root, { ignoreManifest: true });
  return {
    ...(await pluginUnderTest(engineWith(oclif, plugin, options.config), plugin.name, options)),
    check: async () => (await inspectPlugin(oclif, root, 'check')).problems,
  };
}
