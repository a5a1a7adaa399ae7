import { createEngine, type Engine } from '@aic/engine/host/engine';
import { scratchContext, type ScratchContext } from '@aic/engine/testing/scratch-context';
import type { Interfaces } from '@oclif/core';
import { pluginContributors } from '../../startup/plugin-contributors.ts';

/** A real engine on a scratch home, with aic's shipped plugins and this one. */
export function engineWith(oclif: Interfaces.Config, plugin: Interfaces.Plugin, config = ''): Engine & ScratchContext {
  const context = scratchContext(process.env, oclif.root, config);
  const others = oclif.getPluginsList().filter(({ name }) => name !== plugin.name);
  return Object.assign(createEngine(context, pluginContributors([...others, plugin])), context);
}
