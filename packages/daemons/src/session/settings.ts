import { existsSync } from 'node:fs';
import type { Config } from '@aic/engine/config/schema';
import { systemReason } from '@aic/engine/config/system-error';

export interface SessionSettings {
  maxLines: number;
  usesMarks: boolean;
  idleMs: number;
}

/** Unlike every command, a session goes on with the defaults when the config is broken: the user needs a shell to mend it. */
export async function readSettings(configFile: string, warn: (message: string) => void): Promise<SessionSettings> {
  let server: Config['server'];
  try {
    if (existsSync(configFile)) ({ server } = (await import('@aic/engine/config/load-config')).loadConfig(configFile));
  } catch (error) {
    warn(`${systemReason(error)} This session uses the default settings.`);
  }
  return {
    maxLines: server?.max_buffer_lines ?? 500,
    usesMarks: server?.boundary_strategy?.method !== 'timing_heuristic',
    idleMs: server?.boundary_strategy?.idle_threshold_ms ?? 500,
  };
}
