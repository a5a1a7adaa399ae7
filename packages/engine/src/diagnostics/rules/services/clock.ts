import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { isContained } from '../culprits.ts';
import { aHost } from '../example-facts.ts';

const SETTLING_SECS = 600;

const adrift = { synchronised: false, ntp_enabled: true };

export const clockUnsynchronised: FindingRule<Facts<'clock'>> = {
  id: 'clock.unsynchronised',
  needs: ['clock'],
  judge(facts, { topics }) {
    const { synchronised, ntp_enabled } = facts.clock;
    // Without a time service the hypervisor may keep the clock, and a container's is not its own.
    const expected = ntp_enabled && !isContained(facts) && (facts.host?.uptime_secs ?? Infinity) > SETTLING_SECS;
    if (synchronised || !(expected || topics.includes('clock'))) return [];
    const why = ntp_enabled ? 'the time service reaches no server' : 'no time service is switched on';
    return [
      {
        severity: 'warn',
        subject: 'clock',
        message: `The clock is not synchronised${ntp_enabled === undefined ? '' : `: ${why}`}.`,
        followup:
          ntp_enabled !== false
            ? 'Check its servers, and that UDP port 123 is open: timedatectl timesync-status, or chronyc sources'
            : 'Switch one on: timedatectl set-ntp true',
      },
    ];
  },
  examples: {
    fires: [
      { name: 'no server answers', says: 'reaches no server', facts: { clock: adrift } },
      {
        name: 'no service, when asked',
        symptom: 'clock skew',
        says: 'no time service',
        facts: { clock: { ...adrift, ntp_enabled: false } },
      },
    ],
    quiet: [
      { name: 'in step', facts: { clock: { ...adrift, synchronised: true } } },
      { name: 'just booted', facts: { clock: adrift, host: aHost({ uptime_secs: 30 }) } },
    ],
  },
};
