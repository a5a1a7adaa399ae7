import type { NetworkFacts, Probe, ProbeContext } from '@aic/plugin-sdk';
import { readInterfaces, readNameservers, readRoutes } from '../../procfs/network.ts';
import { tryNumber } from '../../procfs/read.ts';
import { top } from '../../tally.ts';
import { macNetwork } from '../macos/network.ts';

export const networkProbe: Probe<NetworkFacts> = {
  id: 'network',
  summary: 'interfaces, routes and resolvers',
  topics: ['network', 'route', 'dns'],
  sources: [{ platform: 'linux', collect }, macNetwork],
  describe: ({ interfaces, routes, nameservers, conntrack }) => [
    ...top(interfaces, (each) => each.errors_per_sec * 1e6 + each.packets_per_sec, 8).map(
      ({ name, packets_per_sec, errors_per_sec }) =>
        `${name}: ${Math.round(packets_per_sec)} packets/s, ${Math.round(errors_per_sec)} errors/s`,
    ),
    ...(routes ? [`default route: ${routes.default.join(', ') || 'none'}`] : []),
    ...(nameservers === undefined ? [] : [`nameservers: ${nameservers?.join(', ') || 'none'}`]),
    ...(conntrack ? [`tracked connections: ${conntrack.count} of ${conntrack.limit}`] : []),
  ],
};

async function collect(context: ProbeContext): Promise<NetworkFacts> {
  const { root } = context;
  const { before, after, secs } = await context.sampleTwice(() => readInterfaces(root));
  const interfaces = [...after]
    .filter(([name]) => name !== 'lo')
    .map(([name, now]) => {
      const then = before.get(name) ?? now;
      return {
        name,
        received_bytes: now.receivedBytes,
        packets_per_sec: (now.packets - then.packets) / secs,
        errors_per_sec: (now.errors - then.errors) / secs,
      };
    });
  const routes = readRoutes(root);
  const devices = (some: typeof routes): string[] => [...new Set(some.map(({ device }) => device))];
  const [count, limit] = ['count', 'max'].map((name) =>
    tryNumber(root, `/proc/sys/net/netfilter/nf_conntrack_${name}`),
  );
  return {
    interfaces,
    routes: { any: devices(routes), default: devices(routes.filter(({ isDefault }) => isDefault)) },
    nameservers: readNameservers(root),
    conntrack: count !== undefined && limit ? { count, limit } : undefined,
  };
}
