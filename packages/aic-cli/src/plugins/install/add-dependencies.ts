import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { AicError } from '@aic/plugin-sdk';
import type { PluginPackage } from '../plugin-package.ts';
import { SDK, shippedTarball } from '../shipped-plugins.ts';
import { isOurName } from './plugin-source.ts';
import { runNpm, type Staging } from './run-tool.ts';
import { unpack } from './unpack.ts';

const VERSION_RANGE = /^(?!\.)[\w.^~<>=*|+ -]*$/;
const TARBALL = /\.(?:tgz|tar\.gz)$/;

/**
 * Installs what the plugin does not bundle, in the folder above it. npm reads only a list that is written here, and
 * never the plugin's own scripts or `.npmrc`. The SDK is always aic's own copy.
 */
export async function addDependencies(staging: Staging, root: string, pjson: PluginPackage): Promise<void> {
  const isBundled = (name: string): boolean => existsSync(join(root, 'node_modules', name, 'package.json'));
  const wanted = Object.entries(pjson.dependencies ?? {})
    .filter(([name]) => name !== SDK && !isBundled(name))
    .map(([name, spec]) => [name, safeSpec(root, name, spec)] as const);
  if (wanted.length > 0) {
    const list = { private: true, dependencies: Object.fromEntries(wanted) };
    writeFileSync(join(staging.folder, 'package.json'), JSON.stringify(list));
    await runNpm(staging, ['install']);
  }
  if (!isBundled(SDK)) unpack(shippedTarball(staging.paths, SDK), join(staging.folder, 'node_modules', SDK));
}

function safeSpec(root: string, name: string, spec: string): string {
  if (TARBALL.test(spec) && spec.startsWith('file:')) return `file:${resolve(root, spec.slice('file:'.length))}`;
  if (TARBALL.test(spec) && spec.startsWith('https://')) return spec;
  if (VERSION_RANGE.test(spec) && !isOurName(name)) return spec;
  const why = isOurName(name) ? 'aic asks no registry for its own names' : 'fetching that could run its scripts';
  throw new AicError('plugins.dependency', `The plugin depends on ${name} at "${spec}", and ${why}.`, {
    hint: 'List it in bundleDependencies, run "npm pack", and install that tarball.',
  });
}
