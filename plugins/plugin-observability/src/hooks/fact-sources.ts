import type { ContributionHook } from '@aic/plugin-sdk';
import { backendsOf } from '../backends/backend.ts';

export const factSources: ContributionHook<'factSources'> = () => [
  {
    id: 'prometheus',
    async gather(request, host) {
      const backends = backendsOf(host, ['Prometheus']);
      if (backends.length === 0) return undefined;
      return (await import('../fleet/gather-hosts.ts')).gatherHosts(host, backends, request);
    },
  },
];
