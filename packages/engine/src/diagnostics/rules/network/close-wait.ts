import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { blame, identify, restart } from '../culprits.ts';
import { somePorts } from '../example-facts.ts';

const lingering = (count: number): Facts<'ports'> => ({
  ports: somePorts({ close_wait: [{ count, endpoint: '10.0.0.5:5432', owner: { pid: 412, name: 'java' } }] }),
});

export const closeWait: FindingRule<Facts<'ports'>> = {
  id: 'tcp.close-wait',
  needs: ['ports'],
  topics: ['network', 'fd'],
  threshold: 20,
  explains: ['fd.process', 'tcp.listen-overflow', 'tcp.ephemeral-ports'],
  judge: (facts, { threshold }) =>
    facts.ports.close_wait
      .filter(({ count }) => count >= threshold)
      .map(({ count, endpoint, owner }) => ({
        severity: 'warn',
        subject: owner?.name ?? endpoint,
        message: `${owner ? identify(facts, owner) : 'A process'} is leaking connections: ${count} are in CLOSE_WAIT, most of them for ${endpoint}.`,
        culprit: owner && blame(owner, `${count} sockets in CLOSE_WAIT`),
        evidence: ['the other side has closed them, and this side has not'],
        followup: owner
          ? `For now, ${restart(facts, owner)}. The cure is to close each connection in its code.`
          : 'Find the process, as root: ss -tnp state close-wait',
      })),
  examples: {
    fires: [
      { name: 'a leak', says: 'java (pid 412) is leaking connections: 300 are in CLOSE_WAIT', facts: lingering(300) },
    ],
    quiet: [{ name: 'an idle pool', facts: lingering(6) }],
  },
};
