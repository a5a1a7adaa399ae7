import type { ContributionHook, Host } from '@aic/plugin-sdk';
import { redisProbe } from './probe.js';
import { maxmemory, saveFailed } from './rules.js';
import { describeServer, type Server } from './server.js';

export const probes: ContributionHook<'probes'> = () => [redisProbe];

export const findingRules: ContributionHook<'findingRules'> = () => [maxmemory, saveFailed];

export const tools: ContributionHook<'tools'> = () => [
  {
    name: 'redis_status',
    description: "The Redis servers' memory and clients, and what is wrong with them.",
    parameters: { type: 'object', properties: {}, additionalProperties: false },
    effect: 'read',
    run: (_: unknown, { host, signal }) => redisStatus(host, signal),
  },
];

export const slashCommands: ContributionHook<'slashCommands'> = () => [
  {
    name: 'redis',
    usage: '',
    summary: 'Show the Redis servers.',
    run: (_, { host, signal }) => redisStatus(host, signal),
  },
];

export const configSections: ContributionHook<'configSections'> = () => [
  {
    id: 'redis',
    schema: {
      type: 'object',
      properties: { servers: { type: 'array', items: { type: 'string' } } },
      additionalProperties: false,
    },
  },
];

async function redisStatus(host: Host, signal: AbortSignal): Promise<string> {
  const { facts, findings } = await host.observe({ signal });
  const servers = facts.redis as Server[] | undefined;
  if (!servers) return 'No Redis server answered. "aic probes run redis" says why.';
  const faults = findings.filter((finding) => finding.probe_id === 'redis').map(({ message }) => message);
  return [...servers.map(describeServer), ...faults].join('\n');
}
