import { allowsSome, type Plan } from '../plan.ts';
import { ALLOW, failWith, type Rule } from './bpf.ts';

const [AF_UNIX, AF_INET, AF_INET6, AF_NETLINK] = [1, 2, 10, 16];
const [SOCK_STREAM, SOCK_DGRAM, SOCK_SEQPACKET] = [1, 2, 5];
const SOCK_TYPE_MASK = 0xf;
const [DEFAULT_PROTOCOL, ICMP, TCP, UDP, ICMPV6] = [0, 1, 6, 17, 58];
const [NETLINK_ROUTE, NETLINK_SOCK_DIAG] = [0, 4];
const MSG_FASTOPEN = 0x20000000;

const DENIED = failWith('EACCES');

/** Which sockets can be made at all. This holds at every Landlock level; ports and paths are Landlock's part. */
export function socketRules({ tcp, udp, sockets }: Plan): Rule[] {
  return [
    // `ip` and `ss` read through these two. Changing anything through them takes a capability.
    allowSocket({ family: AF_NETLINK, protocol: NETLINK_ROUTE }),
    allowSocket({ family: AF_NETLINK, protocol: NETLINK_SOCK_DIAG }),
    ...(sockets.length > 0 ? [allowSocket({ family: AF_UNIX })] : []),
    // The protocol is checked because Landlock's ports do not hold for MPTCP or SCTP.
    ...(allowsSome(tcp) ? allowInternet(SOCK_STREAM, [DEFAULT_PROTOCOL, TCP]) : []),
    ...(allowsSome(udp) ? allowInternet(SOCK_DGRAM, [DEFAULT_PROTOCOL, UDP]) : []),
    ...(udp === 'any' ? allowInternet(SOCK_DGRAM, [ICMP, ICMPV6]) : []),
    // One of a datagram pair could be pointed at any socket on the host.
    allowSocket({ family: AF_UNIX, type: SOCK_STREAM }, 'socketpair'),
    allowSocket({ family: AF_UNIX, type: SOCK_SEQPACKET }, 'socketpair'),
    { calls: ['socket', 'socketpair'], action: DENIED },
    ...(tcp === 'any' ? [] : denyUncheckedPorts()),
  ];
}

/** Landlock does not see the port that `listen` picks by itself, nor always that of a TCP Fast Open. */
function denyUncheckedPorts(): Rule[] {
  const fastOpen = { mask: MSG_FASTOPEN, equals: MSG_FASTOPEN };
  return [
    { calls: ['listen'], action: DENIED },
    { calls: ['sendto', 'sendmmsg'], when: [{ argument: 3, ...fastOpen }], action: DENIED },
    { calls: ['sendmsg'], when: [{ argument: 2, ...fastOpen }], action: DENIED },
  ];
}

function allowInternet(type: number, protocols: number[]): Rule[] {
  return [AF_INET, AF_INET6].flatMap((family) => protocols.map((protocol) => allowSocket({ family, type, protocol })));
}

function allowSocket(
  { family, type, protocol }: { family: number; type?: number; protocol?: number },
  call: 'socket' | 'socketpair' = 'socket',
): Rule {
  const when = [
    { argument: 0, equals: family },
    ...(type === undefined ? [] : [{ argument: 1, mask: SOCK_TYPE_MASK, equals: type }]),
    ...(protocol === undefined ? [] : [{ argument: 2, equals: protocol }]),
  ];
  return { calls: [call], when, action: ALLOW };
}
