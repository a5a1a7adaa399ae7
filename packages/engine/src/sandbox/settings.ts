import type { Context } from '../config/context.ts';
import type { SandboxSettings } from '../config/sections/sandbox.ts';
import { absolutePath, realPath } from '../policy/real-path.ts';

/** The `[sandbox]` keys, all present, with absolute paths that hold no link. */
export type Settings = Required<SandboxSettings>;

/** Relative paths are taken from `folder`. */
export function resolveSettings({ paths }: Context, written: SandboxSettings | undefined, folder: string): Settings {
  const resolveAll = (list: string[] = []): string[] =>
    list
      .filter((path) => path !== '')
      .map((path) =>
        realPath(
          absolutePath(
            path.replace(/^~(?=\/|$)/, () => paths.home),
            folder,
          ),
        ),
      );
  return {
    enable: written?.enable ?? [],
    env_pass: written?.env_pass ?? [],
    add_dirs: resolveAll(written?.add_dirs),
    add_dirs_ro: resolveAll(written?.add_dirs_ro),
    deny: resolveAll(written?.deny),
  };
}

export function mergeSettings(layers: readonly Settings[]): Settings {
  const all = <Key extends keyof Settings>(key: Key): Settings[Key][number][] => [
    ...new Set(layers.flatMap<Settings[Key][number]>((layer) => layer[key])),
  ];
  return {
    enable: all('enable'),
    env_pass: all('env_pass'),
    add_dirs: all('add_dirs'),
    add_dirs_ro: all('add_dirs_ro'),
    deny: all('deny'),
  };
}
