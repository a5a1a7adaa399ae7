import type { ConnectionGroup, Listener, PortFacts, Probe, ProbeContext, ProcessRef } from '@aic/plugin-sdk';
import { readDescriptorTables, socketOwners } from '../../procfs/descriptors.ts';
import { readTcpCounters } from '../../procfs/network.ts';
import { rows, tryText } from '../../procfs/read.ts';
import { decodeEndpoint, isListening, portOf, readSockets, toListener, type Socket } from '../../procfs/sockets.ts';
import { groupsOf } from '../../tally.ts';
import { endpoint, named } from '../../wording/names.ts';
import { macPorts } from '../macos/ports.ts';

type Owners = ReadonlyMap<number, ProcessRef>;
type Group = [Socket, ...Socket[]];

export const portsProbe: Probe<PortFacts> = {
  id: 'ports',
  summary: 'listening ports and connections',
  topics: ['network'],
  sources: [{ platform: 'linux', collect }, macPorts],
  describe: ({ listeners, states, retransmits }) => [
    `connections: ${
      Object.entries(states)
        .map(([state, count]) => `${count} ${state}`)
        .join(', ') || 'none'
    }`,
    ...(retransmits ? [`${retransmits.resent} of ${retransmits.sent} segments sent again`] : []),
    ...listeners.slice(0, 30).map(describeListener),
  ],
};

async function collect(context: ProbeContext): Promise<PortFacts> {
  const { root } = context;
  const owners = socketOwners(context.shared(readDescriptorTables));
  const { before, after } = await context.sampleTwice(() => ({
    sockets: readSockets(root, 'tcp'),
    counters: readTcpCounters(root),
  }));
  const change = (name: string): number => (after.counters[name] ?? 0) - (before.counters[name] ?? 0);
  const identify = ({ local, remote, state, inode }: Socket): string => `${local} ${remote} ${state} ${inode}`;
  const suspects = new Set(before.sockets.filter(isUnattended).map(identify));
  const lasting = after.sockets.filter((socket) => isUnattended(socket) && suspects.has(identify(socket)));
  const unaccepted = new Map(
    groupsOf(
      lasting.filter(({ inode }) => inode === 0),
      ({ local }) => portOf(local),
    ).map((group) => [portOf(group[0].local), group.length]),
  );

  const listeners = [...after.sockets, ...readSockets(root, 'udp')].filter(isListening).map((socket): Listener => {
    const length = socket.receiveQueue;
    const stalled = Math.min(length, unaccepted.get(portOf(socket.local)) ?? 0);
    return { ...toListener(socket, owners), queue: socket.protocol === 'tcp' ? { length, stalled } : undefined };
  });
  const served = new Set(listeners.filter(({ protocol }) => protocol === 'tcp').map(({ port }) => port));
  const serviceOf = ({ local, remote }: Socket): string => (served.has(portOf(local)) ? local : remote);
  const connections = after.sockets.filter((socket) => !isListening(socket));
  const [resending] = groupsOf(
    connections.filter(({ retransmits }) => retransmits > 0),
    serviceOf,
  );
  const leaks = groupsOf(
    lasting.filter(({ inode }) => inode !== 0),
    (socket) => owners.get(socket.inode) ?? serviceOf(socket),
  );

  return {
    listeners: listeners.sort((a, b) => a.port - b.port),
    states: Object.fromEntries(
      groupsOf(connections, ({ state }) => state).map((group) => [group[0].state, group.length]),
    ),
    close_wait: leaks.slice(0, 10).map((group) => summarise(group, owners, serviceOf)),
    listen_overflows: { now: change('ListenOverflows'), ever: after.counters.ListenOverflows ?? 0 },
    ephemeral: ephemeralUse(
      root,
      connections.filter(({ local }) => !served.has(portOf(local))),
      owners,
    ),
    retransmits: {
      sent: change('OutSegs') + change('RetransSegs'),
      resent: change('RetransSegs'),
      worst: resending && summarise(resending, owners, serviceOf),
    },
  };
}

/** Waiting for its process either to accept it or to close it. */
function isUnattended({ state, inode }: Socket): boolean {
  return state === 'CLOSE_WAIT' || (state === 'ESTABLISHED' && inode === 0);
}

/** A local port can be used again for another destination, so the range runs out for one destination at a time. */
function ephemeralUse(root: string, outgoing: readonly Socket[], owners: Owners): PortFacts['ephemeral'] {
  const [low = 0, high = 0] = rows(tryText(root, '/proc/sys/net/ipv4/ip_local_port_range') ?? '')
    .flat()
    .map(Number);
  const inRange = outgoing.filter(({ local }) => portOf(local) >= low && portOf(local) <= high);
  const [group] = groupsOf(inRange, ({ local, remote }) => `${local.slice(0, -5)} ${remote}`);
  if (!group) return undefined;
  const time_wait = group.filter(({ state }) => state === 'TIME_WAIT').length;
  return { ...summarise(group, owners, ({ remote }) => remote), range: high - low + 1, time_wait };
}

function summarise(group: Group, owners: Owners, endpointOf: (socket: Socket) => string): ConnectionGroup {
  const [commonest = group] = groupsOf(group, endpointOf);
  const [held] = groupsOf(
    group.flatMap(({ inode }) => owners.get(inode) ?? []),
    (owner) => owner,
  );
  return { count: group.length, endpoint: endpoint(decodeEndpoint(endpointOf(commonest[0]))), owner: held?.[0] };
}

function describeListener(listener: Listener): string {
  const { protocol, owner, queue } = listener;
  const waiting = queue?.length ? `, ${queue.length} waiting to be accepted` : '';
  return `${protocol} ${endpoint(listener)}${owner ? ` ${named(owner)}` : ''}${waiting}`;
}
