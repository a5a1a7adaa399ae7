import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Paths } from '@aic/engine/config/paths';

export const SDK = '@aic/plugin-sdk';

export interface ShippedPlugin {
  name: string;
  version: string;
  root: string;
  /** Not loaded until the user installs it. */
  optional: boolean;
}

type Versions = Record<string, string>;

/** The plugins that the build put in `dist/`. */
export function shippedPlugins({ install }: Pick<Paths, 'install'>): ShippedPlugin[] {
  const dist = join(install, 'dist');
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(dist, 'package.json'), 'utf8')) as Record<
    'dependencies' | 'optionalDependencies',
    Versions
  >;
  return Object.entries({ ...dependencies, ...optionalDependencies }).map(([name, version]) => ({
    name,
    version,
    root: join(dist, 'node_modules', name),
    optional: name in optionalDependencies,
  }));
}

/** `rca` for `@aic/plugin-rca` and `plugin-rca`. */
export function shortName(name: string): string {
  return name.replace(/^(?:@aic\/)?plugin-/, '');
}

/** Of the SDK, or of a shipped plugin. */
export function shippedTarball({ install }: Paths, name: string): string {
  return join(install, 'dist/packages', `plugin-${shortName(name)}.tgz`);
}
