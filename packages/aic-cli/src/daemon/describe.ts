import type { DaemonStatus } from '@aic/daemons/control/daemon-status';

export function describeDaemon({ state, pid, version, metrics }: DaemonStatus): string {
  if (state === 'stopped') return 'aicd is not running.';
  const facts = [
    `pid ${pid ?? 'unknown'}`,
    version && `version ${version}`,
    metrics && `up ${span(metrics.uptime_secs)}`,
  ];
  return `aicd ${state === 'running' ? 'is running' : 'does not answer'} (${facts.filter(Boolean).join(', ')}).`;
}

/** `42s`, `5m`, `3h` or `2d`. */
export function span(seconds: number): string {
  if (seconds < 60) return `${Math.max(Math.floor(seconds), 0)}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 86_400 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}
