import { SocketAddress } from 'node:net';
import type { Listener, ProcessRef } from '@aic/plugin-sdk';
import { readDescriptorTables, socketOwners } from './descriptors.ts';
import { readText, tryText } from './read.ts';

const STATES =
  'UNKNOWN ESTABLISHED SYN_SENT SYN_RECV FIN_WAIT1 FIN_WAIT2 TIME_WAIT CLOSE CLOSE_WAIT LAST_ACK LISTEN CLOSING';

/** A line of `/proc/net/tcp` or its kin. Addresses stay in the kernel's hex until `decodeEndpoint` is needed. */
export interface Socket {
  protocol: 'tcp' | 'udp';
  local: string;
  remote: string;
  state: string;
  /** Of a listener: the connections that wait to be accepted. */
  receiveQueue: number;
  retransmits: number;
  uid: number;
  /** 0 if no process holds it: not yet accepted, or already closed. */
  inode: number;
}

export function readSockets(root: string, protocol: Socket['protocol']): Socket[] {
  const tables = [readText(root, `/proc/net/${protocol}`), tryText(root, `/proc/net/${protocol}6`) ?? ''];
  return tables.flatMap((table) => parseSockets(table, protocol));
}

export function parseSockets(table: string, protocol: Socket['protocol']): Socket[] {
  const states = STATES.split(' ');
  return table.split('\n').flatMap((line) => {
    const [slot, local = '', remote = '', state = '', queues = '', , retransmits = '', uid, , inode] = line
      .trim()
      .split(/ +/, 10);
    if (!slot?.endsWith(':') || inode === undefined) return [];
    return {
      protocol,
      local,
      remote,
      state: states[parseInt(state, 16)] ?? 'UNKNOWN',
      receiveQueue: parseInt(queues.slice(9), 16),
      retransmits: parseInt(retransmits, 16),
      uid: Number(uid),
      inode: Number(inode),
    };
  });
}

export function portOf(endpoint: string): number {
  return parseInt(endpoint.slice(-4), 16);
}

export function decodeEndpoint(endpoint: string): { address: string; port: number } {
  // The kernel prints each 32-bit word in the machine's order, which is little-endian wherever aic runs.
  const bytes = Buffer.from(endpoint.slice(0, -5), 'hex').swap32();
  const port = portOf(endpoint);
  if (bytes.length === 4) return { address: bytes.join('.'), port };
  const address = bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
  return { address: new SocketAddress({ address, family: 'ipv6' }).address.replace(/^::ffff:(?=\d+\.)/, ''), port };
}

export function isListening({ protocol, state }: Socket): boolean {
  return state === (protocol === 'tcp' ? 'LISTEN' : 'CLOSE');
}

export function toListener(socket: Socket, owners: ReadonlyMap<number, ProcessRef>): Listener {
  const { protocol, local, uid, inode } = socket;
  return { protocol, ...decodeEndpoint(local), uid, owner: owners.get(inode) };
}

/** Listening TCP sockets and bound UDP ones, each with its owner where this user may see that. */
export function readListeners(root: string): Listener[] {
  const owners = socketOwners(readDescriptorTables(root));
  return [...readSockets(root, 'tcp'), ...readSockets(root, 'udp')]
    .filter(isListening)
    .map((socket) => toListener(socket, owners));
}
