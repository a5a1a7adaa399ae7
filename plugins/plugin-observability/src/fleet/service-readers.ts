import type { NetworkFacts, PortFacts, Unit, UnitFacts } from '@aic/plugin-sdk';
import { count } from '../wording.ts';
import { reader } from './reader.ts';

const REAL_INTERFACE = 'device!~"lo|(veth|cali|lxc|docker|br-|tap|ifb).*"';

const network = reader({
  id: 'network',
  by: ['device'],
  expressions({ of, rate }) {
    const bothWays = (what: string): string =>
      ['receive', 'transmit'].map((way) => rate(`node_network_${way}_${what}_total`, REAL_INTERFACE)).join(' + ');
    return {
      packets: bothWays('packets'),
      errors: `${bothWays('errs')} > 0`,
      tracked: of('node_nf_conntrack_entries'),
      trackable: of('node_nf_conntrack_entries_limit'),
    };
  },
  read(rows) {
    const { tracked, trackable } = rows.find(({ labels }) => labels.device === undefined)?.values ?? {};
    const facts: NetworkFacts = {
      interfaces: rows.flatMap(({ labels: { device: name }, values: { packets = 0, errors = 0 } }) =>
        name === undefined ? [] : { name, received_bytes: 0, packets_per_sec: packets, errors_per_sec: errors },
      ),
      conntrack: tracked !== undefined && trackable ? { count: tracked, limit: trackable } : undefined,
    };
    return { facts };
  },
});

const ports = reader({
  id: 'ports',
  expressions: ({ of }) => ({
    sent: `increase(${of('node_netstat_Tcp_OutSegs')}[3m])`,
    // A quiet host that loses a few segments a minute has a high share of them, and no fault.
    resent: `increase(${of('node_netstat_Tcp_RetransSegs')}[3m]) > 180`,
  }),
  read([{ values }]) {
    const [sent, resent] = [Math.round(values.sent ?? 0), Math.round(values.resent ?? 0)];
    const facts: PortFacts = { listeners: [], states: {}, close_wait: [], retransmits: { sent, resent } };
    return { facts, lines: [`${sent} TCP segments sent in 3 min, ${resent || 'under one a second'} of them again`] };
  },
});

const units = reader({
  id: 'units',
  by: ['name'],
  expressions: ({ of }) => ({
    failed: `${of('node_systemd_unit_state', 'state="failed"')} > 0`,
    seen: of('node_systemd_system_running'),
  }),
  read(rows) {
    const names = rows.flatMap(({ labels, values }) => (values.failed && labels.name ? labels.name : []));
    const failed = {
      state: 'failed',
      sub_state: 'failed',
      state_only: true,
      result: '',
      restarts: 0,
      changed_secs_ago: 0,
    };
    const facts: UnitFacts = { units: names.map((name): Unit => ({ name, ...failed, last_lines: [] })) };
    return {
      facts,
      lines: [`${count(names.length, 'failed unit')}${names.length > 0 ? `: ${names.join(', ')}` : ''}`],
    };
  },
});

export const serviceReaders = [network, ports, units];
