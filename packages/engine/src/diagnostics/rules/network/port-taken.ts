import type { Facts, FindingRule } from '@aic/plugin-sdk';
import { groupsOf } from '../../tally.ts';
import { endpoint } from '../../wording/names.ts';
import { blame, identify } from '../culprits.ts';
import { somePorts } from '../example-facts.ts';

const ports = somePorts({
  listeners: [{ protocol: 'tcp', address: '::', port: 8080, owner: { pid: 412, name: 'java' } }],
});

/** A listener is no fault by itself, so this speaks only of a port that the symptom says is taken. */
export const portTaken: FindingRule<Facts<'ports'>> = {
  id: 'port.taken',
  needs: ['ports'],
  topics: ['port-taken'],
  judge(facts, { symptom, topics }) {
    const numbers: string[] = (topics.includes('port-taken') && symptom.match(/(?<![\d.])\d{2,5}(?!\.?\d)/g)) || [];
    const taken = facts.ports.listeners.filter(({ port }) => numbers.includes(String(port)));
    return groupsOf(taken, ({ port }) => port).map(([listener]) => {
      const { port, owner, uid } = listener;
      return {
        severity: 'warn',
        subject: `port ${port}`,
        message: `Port ${port} is taken by ${owner ? identify(facts, owner) : `a process of user ${uid ?? 'unknown'}`}.`,
        culprit: owner && blame(owner, `listens on ${endpoint(listener)}`),
        followup: owner
          ? `Use another port, or stop it: kill ${owner.pid}`
          : `Find it, as root: ss -lntup 'sport = :${port}'`,
      };
    });
  },
  examples: {
    fires: [
      {
        name: 'asked',
        symptom: 'EADDRINUSE 127.0.0.1:8080',
        says: 'Port 8080 is taken by java (pid 412)',
        facts: { ports },
      },
    ],
    quiet: [
      { name: 'another port', symptom: 'port 3000 already in use', facts: { ports } },
      { name: 'another complaint', symptom: 'port 8080 is slow', facts: { ports } },
    ],
  },
};
