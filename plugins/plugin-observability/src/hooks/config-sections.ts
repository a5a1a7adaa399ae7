import type { ContributionHook } from '@aic/plugin-sdk';

const text = { type: 'string' };
const secret = { type: 'string', writeOnly: true };

const backend = {
  type: 'object',
  properties: {
    backend_type: { type: 'string', enum: ['Prometheus', 'Loki', 'Elasticsearch'] },
    url: text,
    auth: secret,
    username: text,
    password: secret,
    api_key: secret,
    tenant: text,
    headers: { type: 'object', additionalProperties: secret },
    ca_file: text,
    index: text,
    time_field: text,
  },
};

export const configSections: ContributionHook<'configSections'> = () => [
  {
    id: 'observability',
    schema: { type: 'object', properties: { backends: { type: 'object', additionalProperties: backend } } },
  },
];
