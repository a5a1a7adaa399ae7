import { existsSync, lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Paths } from './paths.ts';

/** The link to the version in use, beside the versions. */
export const CURRENT = 'current';

const HOMEBREW_KEG = /\/Cellar\/([^/]+)\/[^/]+(?=\/)/;

/** The folder that holds this version and the others, if `install.sh` made this installation. */
export function versionsFolder({ install }: Paths): string | undefined {
  const folder = dirname(install);
  const hasLink = lstatSync(join(folder, CURRENT), { throwIfNoEntry: false })?.isSymbolicLink();
  return hasLink && existsSync(join(install, 'bin/node')) ? folder : undefined;
}

/** A name for one of aic's files, or its Node, that leads to the new one after an update: for hooks and units. */
export function lastingPath(paths: Paths, path: string): string {
  const versions = versionsFolder(paths);
  if (versions && path.startsWith(`${paths.install}/`))
    return join(versions, CURRENT, path.slice(paths.install.length));
  const linked = path.replace(HOMEBREW_KEG, '/opt/$1');
  return existsSync(linked) ? linked : path;
}
