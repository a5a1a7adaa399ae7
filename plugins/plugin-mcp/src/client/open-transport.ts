import { AicError, type Host } from '@aic/plugin-sdk';
import type { Server } from '../servers.ts';
import { HttpTransport } from './http-transport.ts';
import { launchOf } from './launch.ts';
import { ProgramTransport } from './program-transport.ts';

export type ServerTransport = ProgramTransport | HttpTransport;

export async function openTransport(host: Host, server: Server): Promise<ServerTransport> {
  const { name, url, command } = server;
  if (url?.trim() && !command) return new HttpTransport(host, name);
  if (command?.trim() && !url) {
    const launch = await launchOf(host, server, command);
    await host.audit('mcp_server_started', { server: name, argv: [launch.command, ...launch.args], cwd: launch.cwd });
    return new ProgramTransport(launch);
  }
  throw new AicError('config.invalid', `It has ${url && command ? 'both a url and' : 'neither a url nor'} a command.`, {
    hint: `Set one of the two in [mcp.servers.${name}].`,
  });
}
