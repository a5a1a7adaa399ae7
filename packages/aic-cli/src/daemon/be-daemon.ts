import type { StartFailure } from '@aic/daemons/control/start-daemon';
import { runDaemon } from '@aic/daemons/supervisor/run-daemon';
import { isAicError } from '@aic/plugin-sdk';
import type { Interfaces } from '@oclif/core';
import { openEngine } from '../startup/open-engine.ts';
import { reportError } from '../startup/report-error.ts';

/** Turns this process into aicd. It exits when the daemon stops, whatever a plugin's service has left running. */
export async function beDaemon(oclif: Interfaces.Config): Promise<never> {
  try {
    await runDaemon((voice) => openEngine(oclif, voice), oclif.version);
  } catch (error) {
    process.exitCode = reportError(error, []);
    await tellStarter(error as Error);
  }
  process.exit();
}

/** `aic daemon start` gives the daemon no stderr, and listens on an IPC channel instead. */
async function tellStarter(error: Error): Promise<void> {
  if (!process.connected) return;
  const { code, hint } = isAicError(error) ? error : { code: 'daemon.start', hint: 'Run `aic doctor`.' };
  const failure: StartFailure = { code, message: error.message, hint };
  await new Promise((sent) => process.send?.(failure, sent));
}
