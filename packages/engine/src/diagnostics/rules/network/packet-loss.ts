import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { severityAt } from '../../thresholds.ts';
import { percent, percentOf } from '@aic/plugin-sdk/terminal/amounts';
import { shellWord } from '@aic/plugin-sdk/terminal/shell-word';
import { blame, blameThing, identify } from '../culprits.ts';
import { somePorts } from '../example-facts.ts';

/** A rate made of fewer events than these is chance. */
const MIN_RESENT = 10;
const MIN_ERRORS_PER_SEC = 4;

const resending = (resent: number, sent: number): Facts<'ports'> => ({
  ports: somePorts({ retransmits: { sent, resent, worst: { count: 4, endpoint: '10.0.0.5:5432' } } }),
});
const failing = (errors_per_sec: number): Facts<'network'> => ({
  network: { interfaces: [{ name: 'eth0', received_bytes: 1e9, packets_per_sec: 2000, errors_per_sec }] },
});
const tracking = (count: number): Facts<'network'> => ({
  network: { interfaces: [], conntrack: { count, limit: 65_536 } },
});

export const retransmits: FindingRule<Facts<'ports'>> = {
  id: 'tcp.retransmits',
  needs: ['ports'],
  topics: ['network', 'slow'],
  threshold: 5,
  judge(facts, { threshold }) {
    const { sent = 0, resent = 0, worst } = facts.ports.retransmits ?? {};
    if (resent < MIN_RESENT || percentOf(resent, sent) < threshold) return [];
    const from = worst?.owner ? `, from ${identify(facts, worst.owner)}` : '';
    return [
      {
        severity: 'warn',
        confidence: 'medium',
        subject: 'tcp',
        message: `Packets are being lost: TCP retransmits ${percent(percentOf(resent, sent))} of its segments${worst ? `, most for ${worst.endpoint}${from}` : ''}.`,
        culprit: worst?.owner
          ? blame(worst.owner, `talks to ${worst.endpoint}`)
          : worst && blameThing(worst.endpoint, 'loses packets'),
        evidence: [`${resent} of ${sent} segments sent again while aic watched`],
        followup: 'Check the path and the peer. To see each connection: ss -ti',
        links: ['dropped-connections'],
      },
    ];
  },
  examples: {
    fires: [
      {
        name: 'a lossy path',
        says: 'retransmits 20% of its segments, most for 10.0.0.5:5432',
        facts: resending(200, 1000),
      },
    ],
    quiet: [
      { name: 'the usual loss', facts: resending(100, 20_000) },
      { name: 'an idle host', facts: resending(2, 3) },
    ],
  },
};

export const interfaceErrors: FindingRule<Facts<'network'>> = {
  id: 'network.interface-errors',
  needs: ['network'],
  topics: ['network'],
  threshold: 0.1,
  explains: ['tcp.retransmits', 'kernel.errors'],
  judge: ({ network }, { threshold }) =>
    network.interfaces
      .filter(
        ({ errors_per_sec: errors, packets_per_sec }) =>
          errors >= MIN_ERRORS_PER_SEC && percentOf(errors, errors + packets_per_sec) >= threshold,
      )
      .map(({ name, errors_per_sec, packets_per_sec }) => ({
        severity: 'warn',
        subject: name,
        message: `${name} has ${Math.round(errors_per_sec)} errors a second, beside ${Math.round(packets_per_sec)} good packets.`,
        culprit: blameThing(name, 'interface errors'),
        followup: `Check its cable, driver and MTU: ip -s -s link show dev ${shellWord(name)}`,
        links: ['dropped-connections', `device:${name}`],
      })),
  examples: {
    fires: [{ name: 'a bad cable', says: 'eth0 has 60 errors a second', facts: failing(60) }],
    quiet: [{ name: 'errors in the past only', facts: failing(0) }],
  },
};

export const conntrack: FindingRule<Facts<'network'>> = {
  id: 'network.conntrack',
  needs: ['network'],
  topics: ['network'],
  explains: ['tcp.retransmits', 'kernel.errors'],
  judge({ network, ports }, { threshold }) {
    const { count = 0, limit = 0 } = network.conntrack ?? {};
    const share = percentOf(count, limit);
    if (share === 0 || share < threshold) return [];
    const busiest = ports?.ephemeral && ports.ephemeral.count >= count / 4 ? ports.ephemeral : undefined;
    return [
      {
        severity: severityAt(share),
        subject: 'conntrack',
        message: `The connection-tracking table is ${percent(share)} full (${count} of ${limit}); once it is, new connections are dropped.`,
        culprit: busiest?.owner && blame(busiest.owner, `${busiest.count} connections to ${busiest.endpoint}`),
        followup: `Raise the limit: sysctl -w net.netfilter.nf_conntrack_max=${limit * 2}`,
        links: ['dropped-connections'],
      },
    ];
  },
  examples: {
    fires: [{ name: 'nearly full', says: '99% full', facts: tracking(65_000) }],
    quiet: [{ name: 'half full', facts: tracking(30_000) }],
  },
};
