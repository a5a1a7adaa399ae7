import type { ContributionHook } from '@aic/plugin-sdk';
import { allBackends } from '../backends/backend.ts';

export const doctorChecks: ContributionHook<'doctorChecks'> = () => [
  {
    id: 'observability',
    name: 'Observability backends',
    async run(host, { signal }) {
      const backends = allBackends(host);
      if (backends.length === 0) return { status: 'pass', detail: 'None is configured.' };
      return (await import('../backends/check-backends.ts')).checkBackends(host, backends, signal);
    },
  },
];
