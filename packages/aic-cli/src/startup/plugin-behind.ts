import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Paths } from '@aic/engine/config/paths';
import { realPath } from '@aic/engine/policy/real-path';
import { userPlugins, type UserPlugin } from '../plugins/user-plugins.ts';

/** The user's plugin whose files, or whose libraries, are on an error's stack. */
export function pluginBehind(paths: Paths, error: unknown): string | undefined {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const isOnStack = ({ type, root }: UserPlugin): boolean => {
    // An installed copy's dependencies are in the folder above it, and Node names files by their real paths.
    const folder = realPath(type === 'user' ? dirname(root) : root);
    return [folder, pathToFileURL(folder).href].some((form) => stack.includes(`${form}/`));
  };
  try {
    return userPlugins(paths).find(isOnStack)?.name;
  } catch {
    return undefined;
  }
}
