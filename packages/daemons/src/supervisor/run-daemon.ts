import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '@aic/engine/config/context';
import { within } from '@aic/engine/config/deadlines';
import { systemReason } from '@aic/engine/config/system-error';
import type { Engine } from '@aic/engine/host/engine';
import { AicError } from '@aic/plugin-sdk';
import { serve, type Listener } from '../protocol/server.ts';
import { DAEMON_SOCKET } from '../protocol/sockets.ts';
import { becomeDaemon } from './become-daemon.ts';
import { controlHandlers } from './control-handlers.ts';
import { DaemonLog } from './daemon-log.ts';
import { ServiceRunner } from './service-runner.ts';
import { removeStaleSockets } from './session-scan.ts';

const SOCKET_CHECK_MS = 2000;
const TIDY_MS = 60_000;
const DRAIN_SECS = 5;
const SOCKET_LOST = 'its socket was removed';

type OpenEngine = (voice: Pick<Context, 'warn' | 'debug'>) => Engine;

/** Makes this process the user's aicd, and resolves when it has drained. The caller then exits: a service may have left work behind. */
export async function runDaemon(openEngine: OpenEngine, version: string): Promise<void> {
  process.title = 'aicd';
  // The terminal that it was started from may close.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  let log: DaemonLog | undefined;
  const engine = openEngine({
    warn: (message) => log?.write('warn', message),
    debug: (message) => log?.write('debug', message),
  });
  const release = await becomeDaemon(engine.paths);
  try {
    log = new DaemonLog(engine);
    await supervise(engine, log, version);
  } catch (error) {
    log?.write('error', 'aicd failed', { reason: systemReason(error) });
    throw error;
  } finally {
    await engine.close();
    await log?.close();
    release();
  }
}

async function supervise(engine: Engine, log: DaemonLog, version: string): Promise<void> {
  const { paths } = engine;
  let stop!: (cause: string) => void;
  const stopped = new Promise<string>((resolve) => (stop = resolve));
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, stop);
  const runner = new ServiceRunner(engine, log);
  process.on('uncaughtException', (error) => runner.reportUncaught(error));

  const socket = join(paths.runtime, DAEMON_SOCKET);
  const requestCount = (): number => listener.requestCount;
  const handlers = controlHandlers({ paths, version, log, runner, requestCount, shutDown: () => stop('Shutdown') });
  const listener: Listener = await serve(socket, handlers, 'session');
  const isOwnSocket = watchIdentity(socket);
  log.write('info', 'aicd started', { version, pid: process.pid, socket });

  const tidy = (): void => void Promise.all([removeStaleSockets(paths), engine.redactor.saveAliases()]);
  tidy();
  setInterval(tidy, TIDY_MS).unref();
  // As at a logout. Nobody could reach this daemon again, and the next one would run beside it.
  setInterval(() => isOwnSocket() || stop(SOCKET_LOST), SOCKET_CHECK_MS).unref();
  void runner.start();

  const cause = await stopped;
  log.write('info', 'aicd is stopping', { cause });
  // Closing removes the path, which may by now be a successor's.
  await Promise.allSettled([isOwnSocket() && within(DRAIN_SECS, listener.close()), runner.stop()]);
  if (cause === SOCKET_LOST) {
    throw new AicError('daemon.socket-lost', `${socket} was removed.`, { hint: 'Run `aic daemon start`.' });
  }
  log.write('info', 'aicd stopped');
}

/** Tells whether `path` is still the file that it is now. */
function watchIdentity(path: string): () => boolean {
  const { ino } = statSync(path);
  return () => statSync(path, { throwIfNoEntry: false })?.ino === ino;
}
