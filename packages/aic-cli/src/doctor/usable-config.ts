import { loadConfig } from '@aic/engine/config/load-config';
import type { Paths } from '@aic/engine/config/paths';
import type { Config } from '@aic/engine/config/schema';
import { Redactor } from '@aic/engine/redact/redactor';

/** Throws what any other command would meet: a mistake in the file, or in a pattern that the redactor compiles later. */
export function checkedConfig(paths: Paths): Config {
  const config = loadConfig(paths.configFile);
  const quiet = (): void => undefined;
  new Redactor({ env: {}, cwd: paths.home, paths, config, warn: quiet, debug: quiet }).hideSecrets('');
  return config;
}

/** Undefined if it is broken: doctor then runs without it, and the config check says why. */
export function usableConfig(paths: Paths): Config | undefined {
  try {
    return checkedConfig(paths);
  } catch {
    return undefined;
  }
}
