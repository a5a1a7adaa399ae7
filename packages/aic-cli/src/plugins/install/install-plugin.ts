import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Services } from '@aic/engine/registry/services';
import { AicError } from '@aic/plugin-sdk';
import { inspectApart } from '../check/inspect-apart.ts';
import { requirePlugin } from '../plugin-package.ts';
import { changeUserPlugins, copiesFolder } from '../user-plugins.ts';
import { addDependencies } from './add-dependencies.ts';
import { fetchPackage } from './fetch-package.ts';
import type { PluginSource } from './plugin-source.ts';

export interface Installed {
  name: string;
  version: string;
  source: string;
  /** `sha256:…` of a tarball, or `commit:…`. */
  digest: string | null;
}

export interface InstallOptions {
  signal: AbortSignal;
  /** Told what was fetched, before any of its code runs. It may throw to stop the install. */
  announce(found: Installed): void;
}

/** Makes a new copy beside any old one, which stays in use until the new one has been seen to load. */
export async function installPlugin(
  services: Services,
  source: PluginSource,
  options: InstallOptions,
): Promise<Installed> {
  const { paths, env, audit, redactor } = services;
  const { signal } = options;
  const shown = redactor.hideSecrets(source.spec);
  return changeUserPlugins(paths, async (list) => {
    const staging = { paths, env, signal, folder: mkdtempSync(join(copiesFolder(paths), 'copy-')) };
    // npm would otherwise take a folder further up for the project.
    writeFileSync(join(staging.folder, 'package.json'), '{}');
    const root = join(staging.folder, 'package');
    const digest = await fetchPackage(staging, source, root);
    const pjson = requirePlugin(root, shown);
    const installed = { name: pjson.name, version: pjson.version, source: shown, digest };
    options.announce(installed);
    await audit.record('plugin_install_started', installed);
    await addDependencies(staging, root, pjson);

    const { problems } = await inspectApart(services, root, 'install', signal);
    if (problems.length > 0) {
      throw new AicError('plugins.broken', `${pjson.name} was not installed: ${problems.join('; ')}.`, {
        hint: 'aic runs no build script, so a plugin must come with its JavaScript. "aic plugins check" shows more.',
      });
    }
    await audit.record('plugin_installed', installed);
    list.put({ name: pjson.name, type: 'user', root, source: source.spec });
    return installed;
  });
}
