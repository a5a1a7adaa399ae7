import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Context } from '../config/context.ts';
import { loadConfig } from '../config/load-config.ts';
import { resolvePaths, type Environment } from '../config/paths.ts';
import { writePrivateFile } from '../store/private-files.ts';

export interface ScratchContext extends Context {
  readonly warnings: readonly string[];
  readonly remove: () => void;
}

/** A new home with this `config.toml` and an empty working folder. Of the user's environment it has only PATH. */
export function scratchContext({ PATH }: Environment, install: string, config = ''): ScratchContext {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'aic-plugin-')));
  const remove = (): void => rmSync(root, { recursive: true, force: true });
  const [home, run, cwd] = [join(root, 'home'), join(root, 'run'), join(root, 'work')];
  for (const folder of [home, run, cwd]) mkdirSync(folder, { mode: 0o700 });
  const env = { HOME: home, XDG_RUNTIME_DIR: run, PATH };
  const paths = resolvePaths(env, install);
  writePrivateFile(paths.configFile, config, { durable: false });
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  try {
    return { env, cwd, paths, config: loadConfig(paths.configFile), warn, debug: () => undefined, warnings, remove };
  } catch (error) {
    remove();
    throw error;
  }
}
