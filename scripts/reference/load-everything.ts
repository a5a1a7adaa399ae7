import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pluginContributors } from '@aic/cli/startup/plugin-contributors';
import type { Registry } from '@aic/engine/registry/registry';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { Plugin, settings, type Command } from '@oclif/core';
import { dist, root } from '../build/layout.ts';

/** The built aic with all of its own plugins, the optional ones too, and nothing of this user's. */
export async function loadEverything(): Promise<{ commands: Command.Loadable[]; registry: Registry }> {
  settings.enableAutoTranspile = false;
  const built = join(dist, 'node_modules/@aic');
  const plugins = [
    new Plugin({ root, isRoot: true }),
    ...readdirSync(built)
      .filter((name) => name.startsWith('plugin-') && name !== 'plugin-sdk')
      .map((name) => new Plugin({ root: join(built, name) })),
  ];
  await Promise.all(plugins.map((plugin) => plugin.load()));

  const { registry } = scratchEngine(scratchHome(), pluginContributors(plugins));
  const [problem] = await registry.findProblems();
  if (problem) throw new Error(`${problem.plugin} does not load: ${problem.reason}`);
  const commands = plugins.flatMap((plugin) => plugin.commands);
  return { commands: commands.sort((a, b) => (a.id < b.id ? -1 : 1)), registry };
}
