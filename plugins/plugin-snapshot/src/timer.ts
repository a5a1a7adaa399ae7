import type { Host } from '@aic/plugin-sdk';
import { RECORD_VARIABLE } from './settings.ts';

export const TIMER = 'aic-snapshot';
export const SHORTEST_INTERVAL_SECS = 60;

/** To install the timer is to opt in, so its captures pass the gate whatever the user's shell has set. */
export function installTimer(host: Host, intervalSecs: number, load: boolean): Promise<string> {
  const timer = {
    name: TIMER,
    description: 'aic snapshot of this host',
    args: ['snapshot', 'capture', '--kind', 'periodic'],
    env: { [RECORD_VARIABLE]: '1' },
    intervalSecs,
  };
  return host.timers.install(timer, { load });
}
