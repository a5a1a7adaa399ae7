import type { ContributionHook } from '@aic/plugin-sdk';
import { checkWebhook } from '../doctor-check.ts';

export const doctorChecks: ContributionHook<'doctorChecks'> = () => [
  { id: 'webhook', name: 'Webhook', run: checkWebhook },
];
