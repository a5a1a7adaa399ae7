import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { transformSync } from 'esbuild';
import sdk from '../../packages/plugin-sdk/package.json' with { type: 'json' };
import { dist, filesBelow, inTemporaryFolder, root } from './layout.ts';
import { packFolder } from './pack.ts';

/** Writes the SDK's JavaScript and declarations into `folder`. */
export async function compileSdk(folder: string): Promise<void> {
  const project = join(root, 'packages/plugin-sdk/tsconfig.build.json');
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  await promisify(execFile)(process.execPath, [tsc, '--project', project, '--outDir', folder]);
  // tsc rewrites the extensions of imports only in the JavaScript.
  for (const file of filesBelow(folder, '.d.ts').map((path) => join(folder, path)))
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(".ts';", ".js';"));
}

/** The SDK as the package that outside plugins vendor. */
export function packSdk(): Promise<void> {
  return inTemporaryFolder(async (folder) => {
    await compileSdk(join(folder, 'lib'));
    const exports = Object.entries(sdk.exports).map(([path, source]) => [
      path,
      source.replace(/src(.*)\.ts$/, 'lib$1.js'),
    ]);
    const built = {
      ...sdk,
      exports: Object.fromEntries(exports) as unknown,
      // Only a plugin with commands needs it.
      peerDependenciesMeta: { '@oclif/core': { optional: true } },
    };
    writeFileSync(join(folder, 'package.json'), JSON.stringify(built, null, 2));
    cpSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
    await packFolder(folder, sdk.name);
  });
}

/** What `aic plugins create` writes. It comes compiled too, so that it can be checked and linked before `npm install`. */
export function buildPluginTemplate(): void {
  const target = join(dist, 'plugin-template');
  cpSync(join(root, 'packages/aic-cli/plugin-template'), target, { recursive: true });
  const { code } = transformSync(readFileSync(join(target, 'src/index.ts'), 'utf8'), { loader: 'ts' });
  mkdirSync(join(target, 'dist'));
  writeFileSync(join(target, 'dist/index.js'), code);
}
