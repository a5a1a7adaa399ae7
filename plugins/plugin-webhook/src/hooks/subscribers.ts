import type { ContributionHook } from '@aic/plugin-sdk';

export const subscribers: ContributionHook<'subscribers'> = () => [
  {
    id: 'webhook.show-alerts',
    event: 'chat.opened',
    async handle({ chat }, host) {
      (await import('../chat-alerts.ts')).showAlerts(host, chat);
      return undefined;
    },
  },
];
