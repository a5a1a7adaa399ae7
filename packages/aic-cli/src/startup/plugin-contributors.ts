import { resolve } from 'node:path';
import type { Contributor, Hooks } from '@aic/engine/registry/registry';
import {
  API_VERSION,
  HOOKS,
  type ContributionKind,
  type ContributionQuery,
  type PluginManifest,
} from '@aic/plugin-sdk';
import { ModuleLoader, type Interfaces } from '@oclif/core';

type LoadedHook = (query: ContributionQuery) => unknown;

/**
 * Each plugin's oclif hooks, as the registry takes them. oclif's own `runHook` would load every plugin's file at once,
 * answer in no fixed order and hide failures.
 */
export function pluginContributors(oclif: Interfaces.Config): Contributor[] {
  return oclif
    .getPluginsList()
    .filter((plugin) => !plugin.isRoot)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((plugin) => {
      const kinds = (Object.keys(HOOKS) as ContributionKind[]).filter((kind) => HOOKS[kind] in plugin.hooks);
      const hooks = kinds.map((kind) => [kind, (query: ContributionQuery) => callHook(plugin, kind, query)]);
      return { plugin: plugin.name, hooks: Object.fromEntries(hooks) as Hooks };
    });
}

async function callHook(plugin: Interfaces.Plugin, kind: ContributionKind, query: ContributionQuery): Promise<unknown> {
  const { apiVersion, errorRulePrograms } = (plugin.pjson.aic ?? {}) as Partial<PluginManifest>;
  if (typeof apiVersion !== 'number') throw new Error('its package.json declares no aic.apiVersion');
  if (apiVersion > API_VERSION) throw new Error(`it needs plugin API ${apiVersion}, and this aic has ${API_VERSION}`);
  if (kind === 'errorRules' && query.programs && errorRulePrograms?.every((name) => !query.programs?.includes(name)))
    return [];

  const results = (plugin.hooks[HOOKS[kind]] ?? []).map(async ({ target, identifier }) => {
    const module = await ModuleLoader.load<LoadedHook | Record<string, LoadedHook | undefined>>(
      plugin,
      resolve(plugin.root, target),
    );
    const hook = typeof module === 'function' ? module : module[identifier];
    if (!hook) throw new Error(`${target} has no export named ${identifier}`);
    return hook(query);
  });
  return (await Promise.all(results)).flat();
}
