import type { ContributionHook } from '@aic/plugin-sdk';

export const daemonServices: ContributionHook<'daemonServices'> = () => [
  { id: 'webhook', start: async (host, context) => (await import('../service.ts')).startService(host, context) },
];
