import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundlePlugin } from './bundle.ts';
import { dist, root } from './layout.ts';
import { writeManifest } from './manifest.ts';

interface PluginPackage {
  name: string;
  version: string;
  dependencies?: Record<string, string>;
  aic: { optional?: boolean };
}

/**
 * Builds each plugin as a package of its own in `dist/node_modules`, which npm packs as plain files and never asks a
 * registry for. `dist/package.json` tells oclif the names of those that are not optional.
 */
export async function buildPlugins(): Promise<void> {
  const built = await Promise.all(
    readdirSync(join(root, 'plugins')).map((name) => buildPlugin(join(root, 'plugins', name))),
  );
  const loaded = built.filter(({ aic }) => !aic.optional);
  const dependencies = Object.fromEntries(loaded.map(({ name, version }) => [name, version]));
  writeFileSync(join(dist, 'package.json'), JSON.stringify({ private: true, dependencies }));
}

async function buildPlugin(workspace: string): Promise<PluginPackage> {
  const manifest = JSON.parse(readFileSync(join(workspace, 'package.json'), 'utf8')) as PluginPackage;
  const target = join(dist, 'node_modules', manifest.name);
  await bundlePlugin(join(workspace, 'src'), join(target, 'index.cjs'));
  const built = {
    ...manifest,
    main: 'index.cjs',
    dependencies: { ...manifest.dependencies, '@aic/plugin-sdk': undefined },
  };
  writeFileSync(join(target, 'package.json'), JSON.stringify(built, null, 2));
  await writeManifest(target);
  return manifest;
}
