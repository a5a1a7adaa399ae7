import { pathToFileURL } from 'node:url';
import { resolvePaths, type Paths } from '@aic/engine/config/paths';
import { userPlugins } from '../plugins/user-plugins.ts';
import { warnOnce } from '../ui/notices.ts';
import { reportError } from './report-error.ts';

/** An error from a timer or a forgotten promise of a plugin's is only a warning. Any other still ends aic. */
export function survivePluginErrors(install: string): void {
  const warn = warnOnce();
  process.on('uncaughtException', (error: unknown) => {
    // The supervisor has a handler of its own, when it runs in this process.
    if (process.listenerCount('uncaughtException') > 1) return;
    const plugin = pluginBehind(resolvePaths(process.env, install), error);
    if (plugin === undefined) process.exit(reportError(error, []));
    warn(`Plugin ${plugin} failed in the background: ${(error as Error).message}`);
  });
}

function pluginBehind(paths: Paths, error: unknown): string | undefined {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const isIn = (root: string): boolean => [root, pathToFileURL(root).href].some((form) => stack.includes(`${form}/`));
  try {
    return userPlugins(paths).find(({ root }) => isIn(root))?.name;
  } catch {
    return undefined;
  }
}
