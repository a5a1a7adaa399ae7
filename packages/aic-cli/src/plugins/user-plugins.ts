import { readdirSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { nearNames } from '@aic/engine/config/nearest-name';
import type { Paths } from '@aic/engine/config/paths';
import { systemReason } from '@aic/engine/config/system-error';
import { withFileLock } from '@aic/engine/store/file-lock';
import { makePrivateFolder, readIfPresent, writePrivateFile } from '@aic/engine/store/private-files';
import { AicError } from '@aic/plugin-sdk';
import { shippedPlugins, shortName } from './shipped-plugins.ts';

/** A plugin that the user installed or linked, as oclif lists them. */
export type UserPlugin = { name: string; root: string } & ({ type: 'link' } | { type: 'user'; source: string });

export function pluginListFile(paths: Paths): string {
  return join(paths.share, 'package.json');
}

/** Each installed copy has a folder of its own in this one. */
export function copiesFolder(paths: Paths): string {
  return join(paths.share, 'plugins');
}

export function userPlugins(paths: Paths): UserPlugin[] {
  const file = pluginListFile(paths);
  try {
    const text = readIfPresent(file)?.toString() ?? '{}';
    const plugins = (JSON.parse(text) as { oclif?: { plugins?: UserPlugin[] } }).oclif?.plugins ?? [];
    if (!plugins.every(({ name, root }) => typeof name === 'string' && typeof root === 'string'))
      throw new Error('each needs a name and a root');
    return plugins.map((plugin) => ({ ...plugin, root: resolve(paths.share, plugin.root) }));
  } catch (error) {
    throw new AicError(
      'plugins.list-damaged',
      `The list of plugins in ${file} cannot be read: ${systemReason(error)}`,
      {
        hint: 'Mend that file, or remove it and install the plugins again.',
      },
    );
  }
}

/** By its package's name, or by the short name of one of ours. */
export function findUserPlugin(paths: Paths, typed: string): UserPlugin {
  const plugins = userPlugins(paths);
  const ours = `@aic/plugin-${shortName(typed)}`;
  const found = plugins.find(({ name }) => name === typed) ?? plugins.find(({ name }) => name === ours);
  if (found) return found;
  if (shippedPlugins(paths).some(({ name, optional }) => name === ours && !optional)) {
    throw new AicError('plugins.shipped', `${ours} is part of aic, and no other copy of it is installed.`, {
      hint: 'It is updated and removed with aic.',
    });
  }
  const [near] = nearNames(
    typed,
    plugins.map(({ name }) => name),
  );
  throw new AicError('plugins.unknown', `No plugin named "${typed}" is installed.`, {
    hint: near ? `Did you mean ${near}?` : '"aic plugins" lists them.',
  });
}

export interface ListEditor {
  /** In place of any of the same name. */
  put(plugin: UserPlugin): void;
  remove(name: string): void;
}

/**
 * Runs `work` with the list locked. The list changes by one rename, so a failure or a kill leaves the plugins as they
 * were. Copies that it does not name are removed afterwards.
 */
export function changeUserPlugins<T>(paths: Paths, work: (list: ListEditor) => Promise<T>): Promise<T> {
  return withFileLock(join(paths.share, 'plugins.lock'), async () => {
    const before = userPlugins(paths);
    const without = (gone: string): UserPlugin[] => before.filter(({ name }) => name !== gone);
    makePrivateFolder(copiesFolder(paths));
    try {
      return await work({
        put: (plugin) => writeList(paths, [...without(plugin.name), plugin]),
        remove: (name) => writeList(paths, without(name)),
      });
    } finally {
      removeUnlistedCopies(paths);
    }
  });
}

function writeList(paths: Paths, listed: UserPlugin[]): void {
  const plugins = listed
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    // So that a home can be moved or copied.
    .map((plugin) => (plugin.type === 'user' ? { ...plugin, root: relative(paths.share, plugin.root) } : plugin));
  const list = { private: true, oclif: { schema: 1, plugins } };
  writePrivateFile(pluginListFile(paths), `${JSON.stringify(list, null, 2)}\n`);
}

function removeUnlistedCopies(paths: Paths): void {
  const roots = userPlugins(paths).map(({ root }) => `${root}/`);
  for (const name of readdirSync(copiesFolder(paths)).filter((entry) => entry.startsWith('copy-'))) {
    const copy = join(copiesFolder(paths), name);
    if (!roots.some((root) => root.startsWith(`${copy}/`))) rmSync(copy, { recursive: true, force: true });
  }
}
