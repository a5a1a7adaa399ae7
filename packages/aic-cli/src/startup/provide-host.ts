import type { Host } from '@aic/plugin-sdk';
import type { Interfaces } from '@oclif/core';

/** The `aic:host` hook, through which a plugin's command gets its Host. */
export async function provideHost({ config }: { config: Interfaces.Config }): Promise<Host> {
  const [{ createHost }, { openEngine }] = await Promise.all([
    import('@aic/engine/host/create-host'),
    import('./open-engine.ts'),
  ]);
  return createHost(openEngine(config));
}
