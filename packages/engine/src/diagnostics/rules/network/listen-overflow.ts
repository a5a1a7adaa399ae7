import type { Facts, FindingRule, Listener } from '@aic/plugin-sdk';
import { groupsOf } from '../../tally.ts';
import { count } from '@aic/plugin-sdk/terminal/amounts';
import { endpoint } from '../../wording/names.ts';
import { blame, identify, infoOf, restart } from '../culprits.ts';
import { somePorts } from '../example-facts.ts';

const queued = (queue: Listener['queue'], now: number, ever: number): Facts<'ports'> => ({
  ports: somePorts({
    listeners: [{ protocol: 'tcp', address: '0.0.0.0', port: 8080, owner: { pid: 412, name: 'java' }, queue }],
    listen_overflows: { now, ever },
  }),
});

export const listenOverflow: FindingRule<Facts<'ports'>> = {
  id: 'tcp.listen-overflow',
  needs: ['ports'],
  topics: ['network', 'hang', 'slow'],
  threshold: 10,
  explains: ['tcp.retransmits'],
  judge(facts, { threshold }) {
    const { listeners, listen_overflows: { now = 0, ever = 0 } = {} } = facts.ports;
    const backedUp = listeners.filter(
      ({ queue: { length = 0, stalled = 0 } = {} }) =>
        // The counter is the namespace's and remembers, so it counts only beside a queue that is not moving now.
        stalled >= threshold || (stalled > 0 && ever > 0) || (length > 1 && now > 0),
    );
    return groupsOf(backedUp, ({ port }) => port).map(([listener]) => {
      const { port, owner, queue } = listener;
      const who = owner ? identify(facts, owner) : 'its process';
      const stopped = owner && infoOf(facts, owner.pid)?.state === 'T';
      const why = stopped
        ? 'is stopped'
        : queue?.stalled === queue?.length
          ? 'is not accepting connections'
          : 'accepts too slowly';
      return {
        severity: now > 0 ? 'crit' : 'warn',
        subject: `port ${port}`,
        message: `The listen queue of port ${port} is ${ever > 0 ? 'overflowing' : 'backing up'}: ${who} ${why}.`,
        culprit: owner && blame(owner, `listens on ${endpoint(listener)}`),
        evidence: [
          `${count(queue?.length ?? 0, 'connection')} waiting on ${endpoint(listener)}`,
          ...(ever > 0 ? [`${count(ever, 'attempt')} dropped so far, ${now} of them while aic watched`] : []),
        ],
        followup: stopped
          ? `Let it go on: kill -CONT ${owner.pid}`
          : owner
            ? `Find what blocks it, or ${restart(facts, owner)}. A larger backlog only helps with bursts.`
            : `Find its process, as root: ss -ltnp 'sport = :${port}'`,
        links: ['dropped-connections'],
      };
    });
  },
  examples: {
    fires: [
      {
        name: 'a blocked server',
        says: 'port 8080 is overflowing: java (pid 412) is not accepting',
        facts: queued({ length: 2, stalled: 2 }, 0, 30),
      },
      { name: 'an overloaded one', says: 'accepts too slowly', facts: queued({ length: 129, stalled: 0 }, 40, 9000) },
    ],
    quiet: [
      { name: 'overflows long ago', facts: queued({ length: 0, stalled: 0 }, 0, 9000) },
      { name: 'a queue that moves', facts: queued({ length: 3, stalled: 0 }, 0, 9000) },
    ],
  },
};
