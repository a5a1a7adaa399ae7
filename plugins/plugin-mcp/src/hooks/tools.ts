import type { ContributionHook, ToolSource } from '@aic/plugin-sdk';
import { enabledServers, type Server } from '../servers.ts';

export const tools: ContributionHook<'tools'> = () => [
  { name: 'mcp', sources: (host) => enabledServers(host).map(sourceOf) },
];

function sourceOf(server: Server): ToolSource {
  return {
    name: `MCP server ${server.name}`,
    waitSecs: server.startup_wait_secs,
    discover: async (context) => (await import('../client/discover.ts')).discoverTools(server, context),
  };
}
