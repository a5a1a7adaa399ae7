import { cpSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundleCli, bundleProgram } from './bundle.ts';
import { trainCodeCaches } from './code-cache.ts';
import { dist, filesBelow, root } from './layout.ts';
import { writeManifest } from './manifest.ts';
import { buildPlugins } from './plugins.ts';
import { buildPluginTemplate, packSdk } from './sdk.ts';

const sourceFolders = readdirSync(join(root, 'packages')).map((name) => join(root, 'packages', name, 'src'));
const findSources = (suffix: string): string[] =>
  sourceFolders.flatMap((folder) => filesBelow(folder, suffix).map((path) => join(folder, path)));

rmSync(dist, { recursive: true, force: true });
await Promise.all([packSdk(), bundleCli(), ...findSources('.program.ts').map(bundleProgram)]);
for (const file of ['.bash', '.zsh', '.zshenv', '.fish'].flatMap(findSources))
  cpSync(file, join(dist, 'shell', basename(file)));
for (const file of findSources('.gitattributes')) cpSync(file, join(dist, basename(file)));
await writeManifest(root);
buildPluginTemplate();
await buildPlugins();
await trainCodeCaches();
