import type { Facts, FindingRule, NetworkFacts } from '@aic/plugin-sdk';
import { blameThing } from '../culprits.ts';
import { FAILURES } from '../error-links.ts';
import { somePorts } from '../example-facts.ts';

const LOOPBACK = /^(?:127\.|::1$)/;

const eth0 = { name: 'eth0', received_bytes: 1e6, packets_per_sec: 0, errors_per_sec: 0 };
const online: NetworkFacts = {
  interfaces: [eth0],
  routes: { any: ['eth0'], default: ['eth0'] },
  nameservers: ['10.0.0.2'],
};
const isolated: NetworkFacts = { interfaces: [], routes: { any: [], default: [] }, nameservers: ['127.0.0.53'] };

export const noRoute: FindingRule<Facts<'network'>> = {
  id: 'network.no-route',
  needs: ['network'],
  topics: ['route', 'network', 'dns'],
  explains: FAILURES,
  judge({ network: { routes, interfaces } }, { topics }) {
    if (!routes || routes.default.length > 0) return [];
    const asked = topics.includes('route');
    const [device] = [...routes.any, ...interfaces.filter((each) => each.received_bytes > 0).map(({ name }) => name)];
    // A host with nothing but loopback was cut off on purpose.
    if (!device && !asked) return [];
    const state =
      routes.any.length > 0 ? 'only the local network can be reached' : 'no interface is up with an address';
    return [
      {
        severity: 'warn',
        confidence: asked ? 'high' : 'medium',
        subject: 'default route',
        message: `There is no default route: ${state}.`,
        culprit: device ? blameThing(device, 'has no gateway') : undefined,
        followup: 'Check the link and its gateway: ip -br address; ip route',
        links: ['errno:ENETUNREACH', 'errno:EAI_AGAIN'],
      },
    ];
  },
  examples: {
    fires: [
      {
        name: 'the gateway is gone',
        says: 'only the local network',
        facts: { network: { ...online, routes: { any: ['eth0'], default: [] } } },
      },
      {
        name: 'cut off, when asked',
        symptom: 'Network is unreachable',
        says: 'no interface is up',
        facts: { network: isolated },
      },
    ],
    quiet: [
      { name: 'online', facts: { network: online } },
      { name: 'cut off on purpose', symptom: 'connection refused', facts: { network: isolated } },
    ],
  },
};

export const noResolver: FindingRule<Facts<'network'>> = {
  id: 'network.no-resolver',
  needs: ['network'],
  topics: ['dns', 'network'],
  explains: FAILURES,
  judge({ network: { nameservers, routes }, ports }, { topics }) {
    if (nameservers === undefined) return [];
    const matters = (routes?.default.length ?? 0) > 0 || topics.includes('dns') || nameservers?.length === 0;
    // With none named, the C library asks this host. Docker's resolver is on its address, but at another port.
    const asked = nameservers?.length ? nameservers : ['127.0.0.1'];
    const isServed = (server: string): boolean =>
      !LOOPBACK.test(server) ||
      (ports?.listeners.some(({ address, port }) =>
        address === '127.0.0.11' ? server === address : port === 53 && [server, '0.0.0.0', '::'].includes(address),
      ) ??
        true);
    if (!matters || asked.some(isServed)) return [];
    const why = nameservers?.length
      ? `points at ${asked.join(' and ')}, where nothing listens`
      : nameservers
        ? 'names no nameserver'
        : 'is missing';
    return [
      {
        severity: 'warn',
        subject: '/etc/resolv.conf',
        message: `DNS names cannot be resolved: /etc/resolv.conf ${why}.`,
        culprit: blameThing('/etc/resolv.conf', why),
        followup: nameservers?.length
          ? 'Start the local resolver, such as systemd-resolved or dnsmasq.'
          : 'Add a nameserver line, or restart what writes the file.',
        links: ['errno:EAI_AGAIN'],
      },
    ];
  },
  examples: {
    fires: [
      {
        name: 'an empty file',
        says: 'names no nameserver',
        facts: { network: { ...online, nameservers: [] }, ports: somePorts() },
      },
      {
        name: 'the stub is down',
        says: '127.0.0.53, where nothing listens',
        facts: { network: { ...online, nameservers: ['127.0.0.53'] }, ports: somePorts() },
      },
    ],
    quiet: [
      { name: 'a remote server', facts: { network: online, ports: somePorts() } },
      { name: 'cut off on purpose', facts: { network: isolated, ports: somePorts() } },
      {
        name: 'the stub is up',
        facts: {
          network: { ...online, nameservers: ['127.0.0.53'] },
          ports: somePorts({ listeners: [{ protocol: 'udp', address: '127.0.0.53', port: 53 }] }),
        },
      },
    ],
  },
};
