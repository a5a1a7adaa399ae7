import { join } from 'node:path';
import type { Paths } from '@aic/engine/config/paths';
import { ask } from '../protocol/client.ts';
import type { Metrics, ServiceStatus } from '../protocol/messages.ts';
import { DAEMON_SOCKET, findSocket } from '../protocol/sockets.ts';
import { lockHolder } from '../supervisor/daemon-lock.ts';

export interface DaemonStatus {
  /** `unresponsive`: it holds the lock or the socket, and does not answer. */
  state: 'running' | 'stopped' | 'unresponsive';
  pid: number | null;
  socket: string;
  version: string | null;
  metrics: Metrics | null;
  services: ServiceStatus[];
}

export function daemonSocket(paths: Paths): string {
  return findSocket(paths, DAEMON_SOCKET) ?? join(paths.runtime, DAEMON_SOCKET);
}

/** Takes 2 s at most. An older daemon may not know every request, and then that part is left empty. */
export async function daemonStatus(paths: Paths): Promise<DaemonStatus> {
  const socket = daemonSocket(paths);
  const [metrics, version, services] = await Promise.all([
    ask(socket, 'GetMetrics', undefined),
    ask(socket, 'GetVersion', undefined),
    ask(socket, 'ListServices', undefined),
  ]);
  const pid = metrics.status === 'ok' ? metrics.answer.Metrics.pid : (lockHolder(paths) ?? null);
  const answers = metrics.status === 'ok' || metrics.status === 'refused';
  return {
    state: answers ? 'running' : metrics.status === 'timeout' || pid !== null ? 'unresponsive' : 'stopped',
    pid,
    socket,
    version: version.status === 'ok' ? version.answer.Version.version : null,
    metrics: metrics.status === 'ok' ? metrics.answer.Metrics : null,
    services: services.status === 'ok' ? services.answer.Services : [],
  };
}

/** A sentence, if the daemon that runs is not of this version, as after an upgrade. */
export function versionSkew({ state, version }: DaemonStatus, ours: string): string | undefined {
  if (state !== 'running' || version === ours) return undefined;
  return `aicd is ${version === null ? 'an older version' : `version ${version}`}, and aic is ${ours}.`;
}
