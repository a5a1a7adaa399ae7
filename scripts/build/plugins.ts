import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundlePlugin } from './bundle.ts';
import { dist, inTemporaryFolder, root } from './layout.ts';
import { writeManifest } from './manifest.ts';
import { packFolder } from './pack.ts';

interface PluginPackage {
  name: string;
  version: string;
  aic: { optional?: boolean };
}

/**
 * Builds each plugin as a package of its own in `dist/node_modules`, which npm packs as plain files and never asks a
 * registry for, and as a tarball. `dist/package.json` tells aic their names.
 */
export async function buildPlugins(): Promise<void> {
  const built = await Promise.all(
    readdirSync(join(root, 'plugins')).map((name) => buildPlugin(join(root, 'plugins', name))),
  );
  const versions = (optional: boolean): Record<string, string> =>
    Object.fromEntries(
      built.filter(({ aic }) => (aic.optional ?? false) === optional).map(({ name, version }) => [name, version]),
    );
  const list = { private: true, dependencies: versions(false), optionalDependencies: versions(true) };
  writeFileSync(join(dist, 'package.json'), JSON.stringify(list));
}

async function buildPlugin(workspace: string): Promise<PluginPackage> {
  const manifest = JSON.parse(readFileSync(join(workspace, 'package.json'), 'utf8')) as PluginPackage;
  const target = join(dist, 'node_modules', manifest.name);
  await bundlePlugin(join(workspace, 'src'), join(target, 'index.cjs'));
  const built = { ...manifest, main: 'index.cjs', dependencies: undefined, scripts: undefined, files: undefined };
  writeFileSync(join(target, 'package.json'), JSON.stringify(built, null, 2));
  await writeManifest(target);

  await inTemporaryFolder(async (folder) => {
    cpSync(target, folder, { recursive: true });
    cpSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
    await bundlePlugin(join(workspace, 'src'), join(folder, 'index.cjs'), { withLibraries: true });
    await packFolder(folder, manifest.name);
    // So that the workspace is a plugin too, for `npm pack`, `aic plugins install` and `aic plugins link`.
    for (const file of ['index.cjs', 'oclif.manifest.json', 'LICENSE'])
      cpSync(join(folder, file), join(workspace, file));
  });
  return manifest;
}
