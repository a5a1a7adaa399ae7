import { resolve } from 'node:path';
import type { Contributor, Hooks } from '@aic/engine/registry/registry';
import { HOOKS, type ContributionKind, type ContributionQuery, type PluginManifest } from '@aic/plugin-sdk';
import { ModuleLoader, type Interfaces } from '@oclif/core';
import { SkippedPlugin } from '../plugins/load-plugin.ts';

type LoadedHook = (query: ContributionQuery) => unknown;

/**
 * Each plugin's oclif hooks, as the registry takes them. oclif's own `runHook` would load every plugin's file at once,
 * answer in no fixed order and hide failures.
 */
export function pluginContributors(plugins: readonly Interfaces.Plugin[]): Contributor[] {
  return plugins
    .filter((plugin) => !plugin.isRoot)
    .map((plugin) => {
      const kinds = (Object.keys(HOOKS) as ContributionKind[]).filter(
        (kind) => plugin instanceof SkippedPlugin || HOOKS[kind] in plugin.hooks,
      );
      const hooks = kinds.map((kind) => [kind, (query: ContributionQuery) => callHook(plugin, kind, query)]);
      return { plugin: plugin.name, hooks: Object.fromEntries(hooks) as Hooks };
    });
}

async function callHook(plugin: Interfaces.Plugin, kind: ContributionKind, query: ContributionQuery): Promise<unknown> {
  if (plugin instanceof SkippedPlugin) throw new Error(plugin.reason);
  const { errorRulePrograms } = plugin.pjson.aic as PluginManifest;
  if (kind === 'errorRules' && query.programs && errorRulePrograms?.every((name) => !query.programs?.includes(name)))
    return [];

  const results = (plugin.hooks[HOOKS[kind]] ?? []).map(async ({ target, identifier }) => {
    const module = await ModuleLoader.load<LoadedHook | Record<string, unknown>>(plugin, resolve(plugin.root, target));
    const hook = typeof module === 'function' ? module : module[identifier];
    if (!hook) throw new Error(`${target} has no export named ${identifier}`);
    if (typeof hook !== 'function')
      throw new Error(`${identifier} of ${target} must be a function that returns a list`);
    return (hook as LoadedHook)(query);
  });
  return (await Promise.all(results)).flat();
}
