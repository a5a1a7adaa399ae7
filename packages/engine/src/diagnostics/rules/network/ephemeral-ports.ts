import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { severityAt } from '../../thresholds.ts';
import { percentOf } from '@aic/plugin-sdk/terminal/amounts';
import { blame, identify } from '../culprits.ts';
import { FAILURES } from '../error-links.ts';
import { somePorts } from '../example-facts.ts';

const using = (count: number): Facts<'ports'> => ({
  ports: somePorts({ ephemeral: { count, range: 28_232, time_wait: count - 10, endpoint: '10.0.0.5:6379' } }),
});

export const ephemeralPorts: FindingRule<Facts<'ports'>> = {
  id: 'tcp.ephemeral-ports',
  needs: ['ports'],
  explains: ['tcp.listen-overflow', ...FAILURES],
  judge(facts, { threshold }) {
    const { count = 0, range = 0, time_wait = 0, endpoint = '', owner } = facts.ports.ephemeral ?? {};
    const share = percentOf(count, range);
    if (share === 0 || share < threshold) return [];
    return [
      {
        severity: severityAt(share),
        subject: 'ephemeral ports',
        message: `Ephemeral ports are running out: ${count} of ${range} are taken by connections ${owner ? `from ${identify(facts, owner)} ` : ''}to ${endpoint}.`,
        culprit: owner && blame(owner, `connects to ${endpoint}`),
        evidence: time_wait > 0 ? [`${time_wait} of them are closed, and in TIME_WAIT`] : [],
        followup: 'Have the client reuse its connections, or widen net.ipv4.ip_local_port_range with sysctl.',
        links: ['errno:EADDRNOTAVAIL', `port ${endpoint.slice(endpoint.lastIndexOf(':') + 1)}`],
      },
    ];
  },
  examples: {
    fires: [
      {
        name: 'a connection for each request',
        says: '28000 of 28232 are taken by connections to 10.0.0.5:6379',
        facts: using(28_000),
      },
    ],
    quiet: [{ name: 'a busy client', facts: using(9000) }],
  },
};
