import { spawn, type ChildProcess } from 'node:child_process';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { LevelChange } from '@aic/plugin-sdk';
import { programPath } from '../config/paths.ts';
import { attempt } from '../diagnostics/procfs/read.ts';
import { presentable } from '../diagnostics/report/presentable.ts';
import type { Services } from '../registry/services.ts';
import type { MonitorReport, MonitorSettings, MonitorStatus } from './status.ts';

const INTERVAL_MS = 2000;
const RESTART_INTERVALS = 5;
/** Each hung mount keeps one. They are started only on a host that has a remote mount. */
const THREADS = '16';

export interface MonitorOptions {
  /** After each sample. */
  onStatus?(status: MonitorStatus): void;
  /** When a resource gets worse or recovers. The message is fit for the user's terminal. */
  onChange(change: LevelChange): void;
  intervalMs?: number;
}

export interface Monitor {
  /** Returns at once. */
  stop(): void;
}

/** Watches the host from a child process, which keeps nothing here waiting or alive. */
export function startMonitor(services: Services, options: MonitorOptions): Monitor {
  const { intervalMs = INTERVAL_MS } = options;
  const settings = { cwd: services.cwd, intervalMs, thresholds: services.config.diagnose?.thresholds ?? {} };
  let isStopped = false;
  let child: ChildProcess;

  function deliver({ status, changes }: MonitorReport): void {
    const clean = (text: string): string => presentable(services, text);
    const disk = status.disk && { ...status.disk, mount: clean(status.disk.mount) };
    options.onStatus?.({ ...status, disk, deadMounts: status.deadMounts.map(clean) });
    for (const change of changes)
      options.onChange({ ...change, resource: clean(change.resource), message: clean(change.message) });
  }

  function start(): void {
    if (isStopped) return;
    child = startSampler(services, settings, (report) => {
      if (!isStopped) deliver(report);
    });
    child.on('error', (error) => services.debug(`monitor: ${error.message}`));
    // A host that has run out of memory or pids kills it or cannot start it, just when it is wanted.
    child.once('close', () => setTimeout(start, RESTART_INTERVALS * intervalMs).unref());
  }

  start();
  return {
    stop() {
      isStopped = true;
      child.kill('SIGKILL');
    },
  };
}

function startSampler(
  { paths }: Services,
  settings: MonitorSettings,
  onReport: (report: MonitorReport) => void,
): ChildProcess {
  const child: ChildProcess = spawn(process.execPath, [programPath(paths, 'monitor')], {
    cwd: '/',
    env: { UV_THREADPOOL_SIZE: THREADS, AIC_MONITOR_SETTINGS: JSON.stringify(settings) },
    stdio: ['ignore', 'pipe', 'ignore'],
    // Out of reach of the terminal's Ctrl-C.
    detached: true,
  });
  child.unref();
  // With no descriptor to spare, there is no pipe.
  if (!(child.stdout instanceof Socket)) return child;
  child.stdout.unref();
  createInterface({ input: child.stdout }).on('line', (line) => {
    const report = attempt(() => JSON.parse(line) as MonitorReport);
    if (report) onReport(report);
  });
  return child;
}
