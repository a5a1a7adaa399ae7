import { createRequire } from 'node:module';
import { programPath, type Paths } from '@aic/engine/config/paths';
import type { Config } from '@aic/engine/config/schema';
import { systemReason } from '@aic/engine/config/system-error';
import { readIfPresent } from '@aic/engine/store/private-files';

type ConfigLoader = typeof import('./session-config.program.ts');

export interface SessionSettings {
  maxLines: number;
  usesMarks: boolean;
  idleMs: number;
}

/** Unlike every command, a session goes on with the defaults when the config is broken: the user needs a shell to mend it. */
export function readSettings(paths: Paths, warn: (message: string) => void): SessionSettings {
  let server: Config['server'];
  try {
    if (readIfPresent(paths.configFile)?.includes('server')) {
      const { loadConfig } = createRequire(__filename)(programPath(paths, 'session-config')) as ConfigLoader;
      ({ server } = loadConfig(paths.configFile));
    }
  } catch (error) {
    warn(`${systemReason(error)} This session uses the default settings.`);
  }
  return {
    maxLines: server?.max_buffer_lines ?? 500,
    usesMarks: server?.boundary_strategy?.method !== 'timing_heuristic',
    idleMs: server?.boundary_strategy?.idle_threshold_ms ?? 500,
  };
}
