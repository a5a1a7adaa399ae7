import { spawn } from 'node:child_process';
import type { Context } from '@aic/engine/config/context';
import { eventually } from '@aic/engine/config/deadlines';
import { programPath } from '@aic/engine/config/paths';
import { serviceManager } from '@aic/engine/units/service-manager';
import { AicError } from '@aic/plugin-sdk';
import { ask } from '../protocol/client.ts';
import { ALREADY_RUNNING } from '../supervisor/become-daemon.ts';
import { daemonStatus, type DaemonStatus } from './daemon-status.ts';
import { daemonUnit } from './daemon-unit.ts';

const PATIENCE_SECS = 20;
const SERVICES_SECS = 3;
const SEE_WHY = 'Run `aic daemon start --foreground` to see why.';

/** What an aicd that could not start sends to the process that started it. */
export interface StartFailure {
  code: string;
  message: string;
  hint: string;
}

export interface Started {
  /** False if one was running already. */
  started: boolean;
  status: DaemonStatus;
}

/** Returns once a daemon answers. An installed unit is started by its service manager, which then still watches it. */
export async function startDaemon(context: Context): Promise<Started> {
  const before = await daemonStatus(context.paths);
  if (before.state === 'running') return { started: false, status: before };
  // With no socket yet it is only starting or leaving.
  if (before.state === 'unresponsive' && (await ask(before.socket, 'Ping', undefined, 1000)).status === 'timeout') {
    throw unresponsive(before);
  }
  if (await serviceManager(context).startIfLoaded(daemonUnit(context))) {
    return { started: true, status: await awaitDaemon(context) };
  }

  const child = spawn(process.execPath, [programPath(context.paths, 'aicd')], {
    cwd: '/',
    env: { ...context.env, AIC_SESSION_ID: undefined },
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  let failure: StartFailure | undefined;
  child.on('message', (message) => (failure = message as StartFailure));
  child.on('error', ({ message }) => (failure = { code: 'daemon.start', message, hint: SEE_WHY }));
  child.on('close', (code, signal) => {
    failure ??= { code: 'daemon.start', message: `aicd ended at once (${signal ?? String(code)}).`, hint: SEE_WHY };
  });
  let started = false;
  try {
    const status = await awaitDaemon(context, () => failure);
    started = status.pid === child.pid;
    return { started, status };
  } finally {
    // If another won the race, this one must not stay to take over after a later stop.
    if (!started) child.kill();
    if (child.connected) child.disconnect();
    child.unref();
  }
}

export async function awaitDaemon(context: Context, failure?: () => StartFailure | undefined): Promise<DaemonStatus> {
  let status!: DaemonStatus;
  let failed: StartFailure | undefined;
  await eventually(PATIENCE_SECS, async () => {
    failed = failure?.();
    status = await daemonStatus(context.paths);
    return status.state === 'running' || failed !== undefined;
  });
  if (status.state === 'running') return awaitServices(context, status);
  if (failed && failed.code !== ALREADY_RUNNING) throw new AicError(failed.code, failed.message, { hint: failed.hint });
  if (status.state === 'stopped') throw new AicError('daemon.start', 'aicd did not come up.', { hint: SEE_WHY });
  throw unresponsive(status);
}

/** aicd answers before its services are up, and a webhook that could not listen must not pass for started. */
async function awaitServices(context: Context, first: DaemonStatus): Promise<DaemonStatus> {
  let status = first;
  await eventually(SERVICES_SECS, async () => {
    if (status.services.length > 0 && status.services.every(({ state }) => state !== 'starting')) return true;
    const next = await daemonStatus(context.paths);
    if (next.state === 'running') status = next;
    return next.state !== 'running';
  });
  for (const { id, state, reason } of status.services) {
    if (state === 'failed') context.warn(`aicd runs without its ${id} service. ${reason ?? ''}`);
  }
  return status;
}

function unresponsive({ pid }: DaemonStatus): AicError {
  return new AicError('daemon.unresponsive', `aicd is running (pid ${pid ?? 'unknown'}) but does not answer.`, {
    hint: 'Run `aic daemon restart`.',
  });
}
