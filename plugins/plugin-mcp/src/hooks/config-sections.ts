import type { ContributionHook } from '@aic/plugin-sdk';

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const secret = { type: 'string', writeOnly: true };
const secrets = { type: 'object', additionalProperties: secret };

const server = {
  type: 'object',
  properties: {
    enabled: { type: 'boolean' },
    auto_approve: texts,
    startup_wait_secs: { type: 'number', minimum: 0, maximum: 60 },
    timeout_secs: { type: 'number', exclusiveMinimum: 0, maximum: 3600 },
    url: text,
    auth: secret,
    headers: secrets,
    ca_file: text,
    command: text,
    args: texts,
    env: secrets,
    cwd: text,
  },
};

export const configSections: ContributionHook<'configSections'> = () => [
  { id: 'mcp', schema: { type: 'object', properties: { servers: { type: 'object', additionalProperties: server } } } },
];
