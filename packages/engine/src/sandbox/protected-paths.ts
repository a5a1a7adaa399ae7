import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../config/context.ts';
import { versionsFolder } from '../config/lasting-path.ts';
import { ownKubectlPlaces } from '../policy/own-kubectl.ts';

const BASH_FILES = ['.profile', '.bashrc', '.bash_profile', '.bash_login', '.bash_logout', '.bash_aliases'];
const ZSH_FILES = ['.zshenv', '.zprofile', '.zshrc', '.zlogin', '.zlogout'];
const SYSTEM_FILES = ['profile', 'profile.d', 'bash.bashrc', 'bashrc', 'zsh', 'zshenv', 'zprofile', 'zshrc', 'fish'];
const INSTALLED = ['bin', 'dist', 'node_modules', 'package.json', 'oclif.manifest.json'];

/** Never writable: what a shell runs at its start, the kernel's settings, aic, its plugins and its kubectl, and the workspace's policy. */
export function protectedPaths({ env, paths }: Context, workspace: string): string[] {
  const below = (folder: string, names: string[]): string[] => names.map((name) => join(folder, name));
  const versions = versionsFolder(paths);
  return [
    ...below(paths.home, [...BASH_FILES, ...ZSH_FILES]),
    ...(env.ZDOTDIR ? below(env.ZDOTDIR, ZSH_FILES) : []),
    join(paths.configDir, '../fish'),
    ...below('/etc', SYSTEM_FILES),
    ...below('/', ['proc', 'sys']),
    ...below(paths.install, INSTALLED),
    paths.share,
    ...ownKubectlPlaces(paths.home),
    ...(versions ? [versions] : []),
    // A new one could only tighten the policy until the user trusts it.
    ...below(workspace, ['.aic.toml']).filter((file) => existsSync(file)),
  ];
}
