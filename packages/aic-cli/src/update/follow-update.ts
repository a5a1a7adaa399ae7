import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { daemonStatus } from '@aic/daemons/control/daemon-status';
import { lastingPath } from '@aic/engine/config/lasting-path';
import { systemReason } from '@aic/engine/config/system-error';
import type { Services } from '@aic/engine/registry/services';
import { userPlugins } from '../plugins/user-plugins.ts';

/** Installs again the plugins that came from aic's own tarballs, and names them. Other plugins are the user's to update. */
export async function renewShippedCopies(services: Services): Promise<string[]> {
  const renewed: string[] = [];
  for (const name of shippedCopies(services)) {
    if (await runNewAic(services, ['plugins', 'update', name], `${name} could not be updated`)) renewed.push(name);
  }
  return renewed;
}

export async function restartDaemon(services: Services): Promise<boolean> {
  if ((await daemonStatus(services.paths)).state === 'stopped') return false;
  return runNewAic(services, ['daemon', 'restart'], 'aicd could not be restarted');
}

function shippedCopies({ paths, warn }: Services): string[] {
  try {
    // Only a shipped plugin's source is its bare name.
    return userPlugins(paths).flatMap((plugin) =>
      'source' in plugin && plugin.source === plugin.name ? plugin.name : [],
    );
  } catch (error) {
    warn(systemReason(error));
    return [];
  }
}

/** This process is still the old version, and would start the old daemon and unpack the old plugins. */
async function runNewAic({ env, paths, warn }: Services, args: string[], failure: string): Promise<boolean> {
  const program = lastingPath(paths, join(paths.install, 'bin/aic.cjs'));
  try {
    await promisify(execFile)(lastingPath(paths, process.execPath), [program, ...args], { env });
    return true;
  } catch {
    warn(`${failure}. Run \`aic ${args.join(' ')}\`.`);
    return false;
  }
}
