import type { ContributionHook } from '@aic/plugin-sdk';
import { enabledServers } from '../servers.ts';

export const doctorChecks: ContributionHook<'doctorChecks'> = () => [
  {
    id: 'mcp',
    name: 'MCP servers',
    // Each server has its own, shorter limit, so that a silent one does not hide the others.
    timeoutSecs: 75,
    async run(host, { signal }) {
      const servers = enabledServers(host);
      if (servers.length === 0) return { status: 'pass', detail: 'None is in use.' };
      return (await import('../inspect/check-servers.ts')).checkServers(host, servers, signal);
    },
  },
];
