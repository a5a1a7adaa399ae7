import type { Paths } from '@aic/engine/config/paths';
import { systemReason } from '@aic/engine/config/system-error';
import { readUsablePackage } from './plugin-package.ts';
import { shippedPlugins } from './shipped-plugins.ts';
import { userPlugins } from './user-plugins.ts';

export interface PluginSummary {
  name: string;
  version: string | null;
  description: string | null;
  origin: 'shipped' | 'installed' | 'linked';
  root: string;
  /** What `aic plugins update` fetches. */
  source: string | null;
  /** The version of the shipped plugin that it replaces. */
  overrides: string | null;
  /** Why it is skipped, as far as its `package.json` shows. */
  problem: string | null;
}

/** The plugins in use, and the optional ones that could be. It runs none of their code. */
export function listPlugins(paths: Paths): { plugins: PluginSummary[]; available: PluginSummary[] } {
  const shipped = shippedPlugins(paths);
  const added = userPlugins(paths).map((plugin): PluginSummary => ({
    ...summaryOf(plugin),
    ...(plugin.type === 'link' ? { origin: 'linked' } : { origin: 'installed', source: plugin.source }),
    overrides: shipped.find(({ name, optional }) => name === plugin.name && !optional)?.version ?? null,
  }));
  const standing = shipped.filter(({ name }) => !added.some((plugin) => plugin.name === name && !plugin.problem));
  return {
    plugins: [...standing.filter(({ optional }) => !optional).map(summaryOf), ...added],
    available: standing.filter(({ optional }) => optional).map(summaryOf),
  };
}

function summaryOf({ name, root }: { name: string; root: string }): PluginSummary {
  const summary = {
    name,
    version: null,
    description: null,
    origin: 'shipped',
    root,
    source: null,
    overrides: null,
  } as const;
  try {
    const { version, description } = readUsablePackage(root);
    return { ...summary, version, description: typeof description === 'string' ? description : null, problem: null };
  } catch (error) {
    return { ...summary, problem: systemReason(error) };
  }
}
