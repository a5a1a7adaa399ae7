import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import type { Context } from '@aic/engine/config/context';
import { nearNames } from '@aic/engine/config/nearest-name';
import { AicError } from '@aic/plugin-sdk';
import { shippedPlugins, shippedTarball, shortName } from '../shipped-plugins.ts';

/** Where a plugin comes from. `spec` means the same in any folder, and is kept for `aic plugins update`. */
export type PluginSource = { spec: string } & (
  | { kind: 'shipped' | 'tarball' | 'folder'; path: string }
  | { kind: 'git'; url: string; ref: string | undefined }
  | { kind: 'download' | 'registry'; wanted: string }
);

const TARBALL = /\.(?:tgz|tar\.gz|tar)(?:\?.*)?$/i;
const GIT_URL = /^(?:git\+)?((?:https?|ssh|git|file):\/\/[^#\s]+|\w[\w.-]*@\w[\w.-]*:[^#\s]+)(?:#(\w[\w./-]*))?$/;
/** Any other `file:` URL is a folder or a tarball, as it is to npm. */
const REPOSITORY = /^file:\/\/.*(?:\.git\/?|#[\w./-]+)$/;
const REGISTRY_NAME = /^((?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*)(?:@([\w^~<>=*][\w.^~<>=*|+ -]*))?$/i;

/** On a registry, these are strangers' packages or could become so. */
export function isOurName(name: string): boolean {
  return /^(?:aic|aicd|aic-session|@aic\/.*)$/i.test(name);
}

export function parseSource(context: Pick<Context, 'cwd' | 'paths'>, typed: string): PluginSource {
  const shipped = shippedSource(context, typed);
  if (shipped) return shipped;
  if (/^file:/.test(typed) && !REPOSITORY.test(typed))
    return localSource(context, unescape(typed.replace(/^file:(?:\/\/)?/, '')));
  if (/^https?:\/\//.test(typed) && TARBALL.test(typed)) return { kind: 'download', spec: typed, wanted: typed };

  const [, url, ref] = GIT_URL.exec(typed.replace(/^github:/, 'https://github.com/')) ?? [];
  if (url) return { kind: 'git', spec: typed, url, ref };
  const looksLocal = /^[./]|^[^@:]*\//.test(typed) || TARBALL.test(typed);
  if (looksLocal || (typed !== '' && existsSync(resolve(context.cwd, typed)))) return localSource(context, typed);
  return registrySource(context, typed);
}

function shippedSource({ paths }: Pick<Context, 'paths'>, typed: string): PluginSource | undefined {
  const [, wanted = '', version = 'latest'] = REGISTRY_NAME.exec(typed) ?? [];
  const plugin = shippedPlugins(paths).find(({ name }) => shortName(name) === shortName(wanted.toLowerCase()));
  if (!plugin) return undefined;
  if (version !== 'latest' && version !== plugin.version)
    throw badSource(
      `This aic ships ${plugin.name} ${plugin.version}, not ${version}.`,
      'Name the tarball of that version.',
    );
  return { kind: 'shipped', spec: plugin.name, path: shippedTarball(paths, plugin.name) };
}

function localSource({ cwd }: Pick<Context, 'cwd'>, typed: string): PluginSource {
  const path = resolve(cwd, typed);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isFile()) return { kind: 'tarball', spec: path, path };
  if (found?.isDirectory() && existsSync(join(path, 'package.json'))) return { kind: 'folder', spec: path, path };
  throw new AicError('plugins.not-found', found ? `${path} holds no package.json.` : `${path} does not exist.`, {
    hint: "Name a plugin's tarball or its folder. A repository takes its whole URL.",
  });
}

function registrySource({ paths }: Pick<Context, 'paths'>, typed: string): PluginSource {
  const wanted = typed.replace(/^npm:/, '');
  const [, name] = REGISTRY_NAME.exec(wanted) ?? [];
  if (name === undefined || TARBALL.test(wanted))
    throw badSource(`"${typed}" names no plugin.`, "Give a tarball, a folder, a git URL or a package's name.");
  const ours = shippedPlugins(paths).map((plugin) => shortName(plugin.name));
  if (isOurName(name))
    throw badSource(
      `aic ships no plugin named ${name}, and asks no registry for its own names.`,
      `It ships: ${ours.join(', ')}.`,
    );
  // A slip of the finger must not run a stranger's code.
  const [meant] = typed === wanted ? nearNames(shortName(name), ours) : [];
  if (meant)
    throw badSource(
      `aic ships no plugin named ${name}.`,
      `Did you mean ${meant}? For the registry's package, write npm:${wanted}.`,
    );
  return { kind: 'registry', spec: `npm:${wanted}`, wanted };
}

function badSource(message: string, hint: string): AicError {
  return new AicError('plugins.bad-source', message, { hint, exitCode: 2 });
}
