import { setTimeout as sleep } from 'node:timers/promises';
import { AicError, isAicError, type Host, type ToolDescription } from '@aic/plugin-sdk';
import { Connection } from '../client/connection.ts';
import { describeTool, listTools } from '../client/definitions.ts';
import { isAutoApproved, namesTool, type Server } from '../servers.ts';

const PATIENCE_SECS = 10;

export interface ToolReport extends ToolDescription {
  /** The server's own name for it. */
  tool: string;
  auto_approve: boolean;
  /** It differs from its pin, and asks until the user accepts it. */
  changed: boolean;
}

export interface ServerReport {
  name: string;
  transport: 'http' | 'stdio';
  status: 'ok' | 'failed' | 'disabled';
  protocol: string | null;
  error: { message: string; hint: string } | null;
  tools: ToolReport[];
  /** Entries of `auto_approve` that name no tool. */
  unknown_auto_approve: string[];
}

/** Connects as a chat would, and leaves again. A server that fails is a result. */
export async function inspectServer(host: Host, server: Server, signal: AbortSignal): Promise<ServerReport> {
  const blank: ServerReport = {
    name: server.name,
    transport: server.command ? 'stdio' : 'http',
    status: 'disabled',
    protocol: null,
    error: null,
    tools: [],
    unknown_auto_approve: [],
  };
  if (server.enabled === false) return blank;

  const connection = new Connection(host, server);
  try {
    const { protocol, tools } = await Promise.race([
      connection.use(signal, async (client, options) => ({
        protocol: client.getNegotiatedProtocolVersion() ?? null,
        tools: await listTools(client, options),
      })),
      giveUp(server, signal),
    ]);
    const described = tools.map((tool) => ({ ...describeTool(server, tool), tool: tool.name }));
    const changed = await host.toolPins.findChanged(described);
    return {
      ...blank,
      status: 'ok',
      protocol,
      tools: described.map((each) => ({
        ...each,
        auto_approve: isAutoApproved(server, each.tool),
        changed: changed.includes(each.name),
      })),
      unknown_auto_approve: (server.auto_approve ?? []).filter(
        (written) => !tools.some(({ name }) => namesTool(server, written, name)),
      ),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (!isAicError(error)) throw error;
    return { ...blank, status: 'failed', error: { message: error.message, hint: error.hint } };
  } finally {
    await connection.close();
  }
}

async function giveUp({ name, startup_wait_secs = 0 }: Server, signal: AbortSignal): Promise<never> {
  const seconds = Math.max(startup_wait_secs, PATIENCE_SECS);
  await sleep(seconds * 1000, undefined, { signal, ref: false });
  throw new AicError('mcp.timeout', `It gave no answer in ${seconds} s.`, {
    hint: `If it is only slow to start, raise startup_wait_secs in [mcp.servers.${name}].`,
  });
}
