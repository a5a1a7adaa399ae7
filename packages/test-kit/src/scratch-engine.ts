import { loadConfig } from '@aic/engine/config/load-config';
import { createEngine, type Engine } from '@aic/engine/host/engine';
import type { Contributor } from '@aic/engine/registry/registry';
import { scratchHome, type ScratchHome } from './scratch-home.ts';

/** A real engine on a scratch home, with the config that is there now. */
export function scratchEngine(
  { env, cwd, paths }: ScratchHome = scratchHome(),
  contributors: Contributor[] = [],
): Engine & { warnings: string[] } {
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const config = loadConfig(paths.configFile);
  return { ...createEngine({ env, cwd, paths, config, warn, debug: () => undefined }, contributors), warnings };
}
