import type { ProcessRef } from './processes.ts';

export interface Listener {
  protocol: 'tcp' | 'udp';
  address: string;
  port: number;
  uid?: number;
  /** Absent where the process belongs to another user or namespace. */
  owner?: ProcessRef;
  /** Connections that wait to be accepted, and those among them that waited through the whole sample. */
  queue?: { length: number; stalled: number };
}

/** Connections counted together, with the process and the address that most of them share. */
export interface ConnectionGroup {
  count: number;
  endpoint: string;
  owner?: ProcessRef;
}

export interface PortFacts {
  listeners: Listener[];
  /** TCP connections by state, such as `ESTABLISHED`. */
  states: Record<string, number>;
  /** By process: those that stayed in CLOSE_WAIT through the sample. */
  close_wait: ConnectionGroup[];
  listen_overflows?: { now: number; ever: number };
  /** The destination that takes the most of the local port range. */
  ephemeral?: ConnectionGroup & { range: number; time_wait: number };
  /** Segments while sampled, and the peer with the most connections that are sending again. */
  retransmits?: { sent: number; resent: number; worst?: ConnectionGroup };
}

export interface NetworkInterface {
  name: string;
  /** Since it was made. */
  received_bytes: number;
  packets_per_sec: number;
  errors_per_sec: number;
}

export interface NetworkFacts {
  /** Without loopback. */
  interfaces: NetworkInterface[];
  /** The interfaces that have a route, and those that have a default one. */
  routes?: { any: string[]; default: string[] };
  /** From `resolv.conf`; null if there is no such file. */
  nameservers?: string[] | null;
  conntrack?: { count: number; limit: number };
}
