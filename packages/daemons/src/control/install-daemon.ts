import { existsSync, rmSync } from 'node:fs';
import type { Context } from '@aic/engine/config/context';
import { writePrivateFile } from '@aic/engine/store/private-files';
import { serviceManager } from '@aic/engine/units/service-manager';
import { daemonUnit } from './daemon-unit.ts';
import { awaitDaemon } from './start-daemon.ts';
import { stopDaemon } from './stop-daemon.ts';

/** Has aicd start at login and, with `load`, now. Returns the unit's file. */
export async function installDaemon(context: Context, { load }: { load: boolean }): Promise<string> {
  const [manager, unit] = [serviceManager(context), daemonUnit(context)];
  writePrivateFile(manager.fileOf(unit), manager.render(unit));
  if (load) {
    await manager.enable(unit).catch((error: unknown) => {
      context.warn(`${manager.fileOf(unit)} was written, but is not loaded.`);
      throw error;
    });
    // Only now that the manager is known to work does a daemon that was started by hand make way.
    await stopDaemon(context);
    await manager.start(unit);
    await awaitDaemon(context);
  }
  return manager.fileOf(unit);
}

/** Returns the file that was removed, if there was one. */
export async function uninstallDaemon(context: Context, { load }: { load: boolean }): Promise<string | undefined> {
  const [manager, unit] = [serviceManager(context), daemonUnit(context)];
  const file = manager.fileOf(unit);
  if (!existsSync(file)) return undefined;
  if (load) await manager.disable(unit).catch((error: unknown) => context.warn((error as Error).message));
  rmSync(file);
  return file;
}
