import type { Change, Listener, PortFacts } from '@aic/plugin-sdk';
import { groupsOf } from '../tally.ts';
import { endpoint, named } from '../wording/names.ts';
import { change } from './kinds.ts';
import { match, type Comparer } from './span.ts';

/** From here up, a UDP socket is a client that waits for its answer. */
const FIRST_EPHEMERAL_PORT = 32_768;

/** The sockets of one port, as for IPv4 and IPv6. */
type Port = [Listener, ...Listener[]];

export const compareListeners: Comparer = ({ before, after }) => {
  const { added, removed, kept } = match(portsOf(before.ports), portsOf(after.ports), ([first]) => keyOf(first));
  return [
    ...added.map((port) => change('listener.added', addressesOf(port), describe(port))),
    ...removed.map((port) => change('listener.removed', addressesOf(port), `was ${describe(port)}`)),
    ...kept.flatMap(([then, now]): Change | [] => {
      const [oldOwner, newOwner] = [then[0].owner?.name, now[0].owner?.name];
      const isSame = addressesOf(then) === addressesOf(now) && (!oldOwner || !newOwner || oldOwner === newOwner);
      const detail = `${describe(now)}; was ${addressesOf(then)}, ${describe(then)}`;
      return isSame ? [] : change('listener.changed', addressesOf(now), detail);
    }),
  ];
};

export const compareRouting: Comparer = ({ before: { network: then }, after: { network: now } }) => {
  const routes = match(then?.routes?.default, now?.routes?.default, (device) => device);
  const servers = [then, now].map((facts) => facts?.nameservers?.join(', ') || 'none');
  return [
    ...routes.removed.map((device) => change('route.removed', device, 'no longer has a default route')),
    ...routes.added.map((device) => change('route.added', device, 'now has a default route')),
    ...(then && now && servers[0] !== servers[1] ? [change('dns.changed', 'nameservers', servers.join(' → '))] : []),
  ];
};

function portsOf(facts: PortFacts | undefined): Port[] | undefined {
  const served = facts?.listeners.filter(({ protocol, port }) => protocol === 'tcp' || port < FIRST_EPHEMERAL_PORT);
  return served && groupsOf(served, keyOf);
}

function keyOf({ protocol, port }: Listener): string {
  return `${protocol} ${port}`;
}

function addressesOf(port: Port): string {
  return [...new Set(port.map(endpoint))].sort().join(', ');
}

function describe([{ protocol, owner }]: Port): string {
  return owner ? `${protocol}, ${named(owner)}` : protocol;
}
