import { within } from '@aic/engine/config/deadlines';
import { PLUGIN_LOAD_SECS } from '@aic/engine/registry/registry';
import { HOOKS } from '@aic/plugin-sdk';
import { Plugin, type Interfaces } from '@oclif/core';
import { readUsablePackage } from './plugin-package.ts';

/**
 * Throws for a plugin that cannot be used. Its code runs only if it has commands and no manifest of them. It keeps only
 * the hooks of the contract: oclif's own, such as `init`, would run at every start and could end it.
 */
export async function loadPlugin(root: string, { ignoreManifest = false } = {}): Promise<Plugin> {
  const declared = readUsablePackage(root);
  const hooks = Object.entries(declared.oclif?.hooks ?? {}).filter(([hook]) => isContractHook(hook));
  const pjson = { ...declared, oclif: { ...declared.oclif, hooks: Object.fromEntries(hooks) } } as Interfaces.PJSON;
  // To oclif, a link is a plugin whose folder is known, and whose commands give way to aic's own.
  const options = { root, pjson, type: 'link', errorOnManifestCreate: true, respectNoCacheDefault: true };
  const plugin = new Plugin({ ...options, ignoreManifest });
  await within(PLUGIN_LOAD_SECS, plugin.load());
  if (!plugin.topics.every(({ name }) => typeof name === 'string')) throw new Error('its oclif.topics is not a table');
  return plugin;
}

export function isContractHook(hook: string): boolean {
  return Object.values<string>(HOOKS).includes(hook);
}

/** Stands in for a plugin that could not be loaded, so that the registry can say why. It has no commands or hooks. */
export class SkippedPlugin extends Plugin {
  constructor(
    name: string,
    root: string,
    readonly reason: string,
  ) {
    super({ root, pjson: { name, version: '0.0.0', oclif: {} }, type: 'link', ignoreManifest: true });
  }
}
