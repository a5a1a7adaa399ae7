import type { ClockFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { tryStat } from '../../procfs/read.ts';
import { NEEDS_SYSTEMD } from './units.ts';

export const clockProbe: Probe<ClockFacts> = {
  id: 'clock',
  summary: 'clock synchronisation',
  topics: ['clock'],
  sources: [{ platform: 'linux', requires: NEEDS_SYSTEMD, programs: ['timedatectl'], collect }],
  describe: ({ synchronised, ntp_enabled }) => [
    `${synchronised ? 'synchronised' : 'not synchronised'}, time service ${ntp_enabled ? 'on' : 'off'}`,
  ],
};

async function collect(context: ProbeContext): Promise<ClockFacts> {
  if (!tryStat(context.root, '/run/dbus/system_bus_socket')) context.giveUp('unavailable', 'D-Bus is not running');
  const stdout = await context.run(['timedatectl', 'show']);
  return { synchronised: /^NTPSynchronized=yes$/m.test(stdout), ntp_enabled: /^NTP=yes$/m.test(stdout) };
}
