import type { NetworkFacts, ProbeSource } from '@aic/plugin-sdk';
import { rows } from '../../procfs/read.ts';

/** macOS keeps default routes on idle tunnels of its own, and does not resolve names through `resolv.conf`. */
export const macNetwork: ProbeSource<NetworkFacts> = {
  platform: 'darwin',
  argv: ['netstat', '-rn'],
  parse(stdout) {
    const routes = rows(stdout).flatMap(([destination = '', gateway = '', , ...rest]) => {
      const device = rest.find((word) => /^[a-z]+\d+$/.test(word));
      const idle = device === 'lo0' || /^(?:fe80|ff0)/.test(destination) || gateway.startsWith('fe80::%');
      return device && !idle ? { device, isDefault: destination === 'default' } : [];
    });
    const devices = (some: typeof routes): string[] => [...new Set(some.map(({ device }) => device))];
    return {
      interfaces: [],
      routes: { any: devices(routes), default: devices(routes.filter(({ isDefault }) => isDefault)) },
    };
  },
};
