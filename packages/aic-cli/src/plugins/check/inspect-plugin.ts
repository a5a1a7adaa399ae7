import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemReason } from '@aic/engine/config/system-error';
import { checkContributions, contributionsOf } from '@aic/engine/testing/check-contributions';
import { HOOKS, type PluginManifest } from '@aic/plugin-sdk';
import type { Interfaces, Plugin } from '@oclif/core';
import { findCommand } from '../../chat/slash/command-table.ts';
import { coreCommands } from '../../chat/slash/core-commands.ts';
import { isContractHook, loadPlugin } from '../load-plugin.ts';
import { readPackage } from '../plugin-package.ts';
import type { Depth, Inspection } from './inspect-apart.ts';
import { engineWith } from './scratch-plugin.ts';

/** Loads all of a plugin's code into this process. `oclif` is aic with its shipped plugins alone. */
export async function inspectPlugin(oclif: Interfaces.Config, root: string, depth: Depth): Promise<Inspection> {
  let plugin: Plugin;
  try {
    plugin = await loadPlugin(root, { ignoreManifest: true });
  } catch (error) {
    return { contributions: {}, problems: [systemReason(error).split('\n')[0] ?? ''] };
  }
  // With this, no later start has to load its commands to know them.
  if (depth === 'install') writeFileSync(join(root, 'oclif.manifest.json'), JSON.stringify(plugin.manifest));

  const engine = engineWith(oclif, plugin);
  try {
    const defined = await contributionsOf(engine, plugin.name);
    const contributions = { ...(plugin.commandIDs.length > 0 ? { commands: plugin.commandIDs } : {}), ...defined };
    const skipped = (await engine.registry.findProblems()).filter((problem) => problem.plugin === plugin.name);
    const problems = skipped.map(({ reason }) => reason);
    if (depth === 'check') {
      if (problems.length === 0 && Object.keys(contributions).length === 0) problems.push('it contributes nothing');
      problems.push(...hookProblems(root), ...commandProblems(oclif, plugin));
      problems.push(...slashProblems(defined.slashCommands ?? []));
      problems.push(...(await checkContributions(engine, plugin.name, plugin.pjson.aic as PluginManifest)));
    }
    return { contributions, problems };
  } finally {
    engine.remove();
  }
}

function hookProblems(root: string): string[] {
  return Object.keys(readPackage(root).oclif?.hooks ?? {})
    .filter((hook) => !isContractHook(hook))
    .map((hook) => `aic does not call the hook ${hook}; it calls ${Object.values(HOOKS).join(', ')}`);
}

function commandProblems(oclif: Interfaces.Config, { name, commandIDs }: Interfaces.Plugin): string[] {
  return oclif.commands
    .filter(({ id, pluginName }) => pluginName !== name && commandIDs.includes(id))
    .map(({ id }) => `the command ${id} is already taken`);
}

function slashProblems(names: string[]): string[] {
  const taken = coreCommands(() => []);
  return names.filter((name) => findCommand(taken, name)).map((name) => `/${name} is already taken`);
}
