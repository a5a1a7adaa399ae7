import { AicError, type Host } from '@aic/plugin-sdk';

/** The part of `[mcp.servers.NAME]` that this plugin reads. aic applies the credentials of an HTTP server. */
export interface Server {
  name: string;
  enabled?: boolean;
  auto_approve?: string[];
  startup_wait_secs?: number;
  timeout_secs?: number;
  url?: string;
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
}

export function allServers(host: Host): Server[] {
  const tables = (host.config('mcp.servers') ?? {}) as Record<string, Omit<Server, 'name'>>;
  return Object.entries(tables).map(([name, table]) => ({ ...table, name }));
}

export function enabledServers(host: Host): Server[] {
  return allServers(host).filter(({ enabled }) => enabled !== false);
}

export function serverNamed(host: Host, name: string): Server {
  const servers = allServers(host);
  const server = servers.find((each) => each.name === name);
  if (server) return server;
  const names = servers.map((each) => each.name).join(', ');
  throw new AicError('mcp.no-server', host.forTerminal(`No MCP server is named "${name}".`), {
    hint: names ? `There are: ${names}.` : 'Add [mcp.servers.NAME] to the config, with a url or a command.',
    exitCode: 2,
  });
}

/** The name under which the model, the pins and the audit log know a server's tool. */
export function fullName(server: Pick<Server, 'name'>, tool: string): string {
  return `${server.name}__${tool}`;
}

/** Users meet both of a tool's names, so either will do. */
export function namesTool(server: Pick<Server, 'name'>, written: string, tool: string): boolean {
  return written === tool || written === fullName(server, tool);
}

/** Only the user's list counts: a server's own hint that a tool is read-only does not. */
export function isAutoApproved(server: Server, tool: string): boolean {
  return server.auto_approve?.some((written) => namesTool(server, written, tool)) ?? false;
}
