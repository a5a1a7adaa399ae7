import type { ContributionHook } from '@aic/plugin-sdk';

export const doctorChecks: ContributionHook<'doctorChecks'> = () => [
  {
    id: 'kubernetes',
    name: 'Kubernetes',
    run: async (host, { signal }) => (await import('../check-access.ts')).checkAccess(host, signal),
  },
];
